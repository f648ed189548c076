#if GODOT
namespace Forecase
{
// Conversions to and from Godot's vectors, which lose nothing in a build with double precision either.
    internal static class GodotVectors
    {
        internal static Vec3 ToVec3(this Godot.Vector3 v) => new Vec3(v.X, v.Y, v.Z);

        internal static Vec3 ToVec3(this Godot.Vector2 v) => new Vec3(v.X, v.Y);

#if GODOT_REAL_T_IS_DOUBLE
        internal static Godot.Vector3 ToVector3(this Vec3 v) => new Godot.Vector3(v.X, v.Y, v.Z);

        internal static Godot.Vector2 ToVector2(this Vec3 v) => new Godot.Vector2(v.X, v.Y);
#else
        internal static Godot.Vector3 ToVector3(this Vec3 v) => new Godot.Vector3((float)v.X, (float)v.Y, (float)v.Z);

        internal static Godot.Vector2 ToVector2(this Vec3 v) => new Godot.Vector2((float)v.X, (float)v.Y);
#endif
    }
}
#endif
