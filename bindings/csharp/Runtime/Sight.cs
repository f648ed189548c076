using System.Runtime.InteropServices;

namespace Forecase
{
/// <summary>What a guard sees to be empty. With a navmesh, only ground that they could walk straight to.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Sight
    {
        /// <summary>Where the guard is.</summary>
        public Vec3 Position;
        /// <summary>How far they see.</summary>
        public double Range;
        /// <summary>The way that they look, of any length. At zero, they see all round.</summary>
        public Vec3 Facing;
        /// <summary>The cone's whole angle, in radians. At zero, they see all round.</summary>
        public double Angle;
    }
}
