// Stand-ins for the few Unity types that the package and its sample name, so that both are at least type-checked.
namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public struct Color
    {
        public Color(float r, float g, float b, float a)
        {
        }
    }

    public static class Gizmos
    {
        public static Color color;

        public static void DrawLine(Vector3 from, Vector3 to)
        {
        }

        public static void DrawWireSphere(Vector3 center, float radius)
        {
        }
    }

    public struct LayerMask
    {
    }

    public class Transform
    {
        public Vector3 position, forward;
    }

    public class MonoBehaviour
    {
        public Transform transform;
    }

    public static class Time
    {
        public static double timeAsDouble;
    }

    public static class Physics
    {
        public static bool Linecast(Vector3 start, Vector3 end, LayerMask mask) => false;
    }
}

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices;
    }

    public static class NavMesh
    {
        public static NavMeshTriangulation CalculateTriangulation() => default(NavMeshTriangulation);
    }
}
