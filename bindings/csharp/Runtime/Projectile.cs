namespace Forecase
{
/// <summary>A weapon's shot. Only the speed is required.</summary>
    public struct Projectile
    {
        /// <summary>Units per second; positive infinity for hitscan.</summary>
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

        /// <summary>A shot that leaves the muzzle at this speed.</summary>
        public Projectile(double speed, double hitRadius = 0) : this()
        {
            Speed = speed;
            HitRadius = hitRadius;
        }
    }
}
