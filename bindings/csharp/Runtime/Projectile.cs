namespace Forecase
{
/// <summary>A weapon's shot. Only the speed is required.</summary>
    public struct Projectile
    {
        /// <summary>Units per second; positive infinity for hitscan. It may be zero with thrust.</summary>
        public double Speed;
        /// <summary>How near the player counts as a hit. At zero, it is a tenth of a second's usual travel.</summary>
        public double HitRadius;
        /// <summary>The shot's fall against the up axis, in units per second squared, without a sign.</summary>
        public double Gravity;
        /// <summary>Under gravity, lobs the shot rather than taking the flatter, quicker arc.</summary>
        public bool HighArc;
        /// <summary>Seconds from the forecast's time until the shot leaves.</summary>
        public double WindUp;
        /// <summary>The velocity that the shot takes from the shooter.</summary>
        public Vec3 Inherit;
        /// <summary>How well it is aimed, from 0, which is hopeless, to 1. Left out, it is aimed perfectly.</summary>
        public double? Skill;
        /// <summary>Seeds the aim's wavering. Give each NPC its own.</summary>
        public ulong Seed;
        /// <summary>The shot slows by this many times its velocity each second.</summary>
        public double Drag;
        /// <summary>It gains this many units per second squared along its launch direction.</summary>
        public double Thrust;
        /// <summary>The speed at which thrust ends. At zero, there is none.</summary>
        public double TopSpeed;
        /// <summary>A pull in any direction, in units per second squared. It adds to Gravity.</summary>
        public Vec3 GravityVector;
        /// <summary>The farthest from the muzzle that it can hit. At zero, there is no limit.</summary>
        public double Range;
        /// <summary>The longest that it flies, in seconds. At zero, it is an hour.</summary>
        public double Life;
        /// <summary>It bursts, with damage that falls linearly to nothing at this distance.</summary>
        public double BlastRadius;
        /// <summary>How far the player's feet are below the position that the tracker is given.</summary>
        public double Feet;

        /// <summary>A shot that leaves the muzzle at this speed.</summary>
        public Projectile(double speed, double hitRadius = 0) : this()
        {
            Speed = speed;
            HitRadius = hitRadius;
        }
    }
}
