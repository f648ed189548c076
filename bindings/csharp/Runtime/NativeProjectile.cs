using System.Runtime.InteropServices;

namespace Forecase
{
// ForecaseProjectile.
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeProjectile
    {
        private const uint HighArc = 1, HasSkill = 2;

        private readonly double speed, hitRadius, gravity, windUp;
        private readonly Vec3 inherit;
        private readonly double skill;
        private readonly ulong seed;
        private readonly uint flags;
        private readonly double drag, thrust, topSpeed;
        private readonly Vec3 gravityVector;
        private readonly double range, life, blastRadius, feet;

        internal NativeProjectile(ref Projectile from)
        {
            speed = from.Speed;
            hitRadius = from.HitRadius;
            gravity = from.Gravity;
            windUp = from.WindUp;
            inherit = from.Inherit;
            skill = from.Skill.GetValueOrDefault();
            seed = from.Seed;
            flags = (from.HighArc ? HighArc : 0) | (from.Skill.HasValue ? HasSkill : 0);
            drag = from.Drag;
            thrust = from.Thrust;
            topSpeed = from.TopSpeed;
            gravityVector = from.GravityVector;
            range = from.Range;
            life = from.Life;
            blastRadius = from.BlastRadius;
            feet = from.Feet;
        }
    }
}
