namespace Forecase
{
/// <summary>One player at one instant. Null is unknown.</summary>
    public struct Sighting
    {
        /// <summary>Game time in seconds, such as Unity's Time.timeAsDouble: it stops in a pause.</summary>
        public double Time;
        /// <summary>Any number that stays with this player.</summary>
        public ulong Player;
        /// <summary>Where they are. Turn-based play has no position.</summary>
        public Vec3? Position;
        /// <summary>In units per second. Left out, it is measured from their positions.</summary>
        public Vec3? Velocity;
        /// <summary>The direction in which they look, of any length.</summary>
        public Vec3? Facing;
        /// <summary>Where their opponent is. Left out, it is the nearest observed player of another team.</summary>
        public Vec3? Rival;
        /// <summary>The velocity of the lift or vehicle that carries them, which is not learned as their own.</summary>
        public Vec3? Platform;
        /// <summary>Players of one team are not rivals.</summary>
        public uint? Team;
        /// <summary>Health, on any scale.</summary>
        public double? Health;
        /// <summary>Armor, on any scale.</summary>
        public double? Armor;
        /// <summary>Whether a shot left since the last sighting.</summary>
        public bool? Firing;
        /// <summary>The weapon in hand.</summary>
        public string Weapon;
        /// <summary>What they are doing: a move, an animation state or a turn's choice.</summary>
        public string Action;
        /// <summary>Anything else that bears on their next action, such as a stance or the phase of a round.</summary>
        public string Context;
        /// <summary>Tags joined by ";". spawn, teleport and death break the path; others are goals.</summary>
        public string Events;

        /// <summary>The player is at this position, at this game time.</summary>
        public Sighting(double time, ulong player, Vec3? position = null) : this()
        {
            Time = time;
            Player = player;
            Position = position;
        }
    }
}
