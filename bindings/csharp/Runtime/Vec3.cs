using System;
using System.Runtime.InteropServices;

namespace Forecase
{
/// <summary>A position, direction or velocity. It converts to and from the vectors of Unity or .NET.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        /// <summary>Along the game's own x axis, in its own unit.</summary>
        public double X;
        /// <summary>Along the game's own y axis, in its own unit.</summary>
        public double Y;
        /// <summary>Along the game's own z axis, in its own unit.</summary>
        public double Z;

        /// <summary>A 2D game leaves out z.</summary>
        public Vec3(double x, double y, double z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>The three coordinates.</summary>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");

#if UNITY_5_3_OR_NEWER
        /// <summary>From Unity's vector.</summary>
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);

        /// <summary>To Unity's vector.</summary>
        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3((float)v.X, (float)v.Y,
                (float)v.Z);
#elif NET
        /// <summary>From .NET's vector.</summary>
        public static implicit operator Vec3(System.Numerics.Vector3 v) => new Vec3(v.X, v.Y, v.Z);

        /// <summary>From .NET's vector, with z at zero.</summary>
        public static implicit operator Vec3(System.Numerics.Vector2 v) => new Vec3(v.X, v.Y);

        /// <summary>To .NET's vector.</summary>
        public static implicit operator System.Numerics.Vector3(Vec3 v) =>
        new System.Numerics.Vector3((float)v.X, (float)v.Y, (float)v.Z);

        /// <summary>To .NET's vector, without z.</summary>
        public static explicit operator System.Numerics.Vector2(Vec3 v) =>
        new System.Numerics.Vector2((float)v.X, (float)v.Y);
#endif
    }
}
