// Stand-ins for the few Godot types that the package and its guide name.
namespace Godot
{
    public record struct Vector2(float X, float Y);

    public record struct Vector3(float X, float Y, float Z);

    [System.AttributeUsage(System.AttributeTargets.Property)]
    public sealed class ExportAttribute : System.Attribute
    {
    }

    public class Node3D
    {
        public Vector3 GlobalPosition { get; set; }

        public Vector3 LookedAt { get; private set; }

        public void LookAt(Vector3 target) => LookedAt = target;

        public virtual void _PhysicsProcess(double delta)
        {
        }
    }
}
