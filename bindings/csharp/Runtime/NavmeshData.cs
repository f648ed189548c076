using System;
using System.Runtime.InteropServices;

namespace Forecase
{
/// <summary>A navmesh in the game's own axes and unit. Only the vertices and indices are required.</summary>
    public struct NavmeshData
    {
        /// <summary>The axis that points up. By default y.</summary>
        public Up Up;
        /// <summary>The polygons' corners, which they need not share.</summary>
        public Vec3[] Vertices;
        /// <summary>The vertices of each convex polygon in turn, in order round it either way.</summary>
        public int[] Indices;
        /// <summary>How many indices each polygon has. With none, all are triangles.</summary>
        public int[] Sizes;
        /// <summary>Give a two-way link twice.</summary>
        public NavmeshLink[] Links;
        /// <summary>The polygons that start closed.</summary>
        public int[] Closed;
        /// <summary>The highest step between polygons that join. At zero, it is a third of the median edge.</summary>
        public double Step;

#if FORECASE_UNITY_AI
        /// <summary>The triangles of NavMesh.CalculateTriangulation(). They hold no off-mesh links.</summary>
        public NavmeshData(UnityEngine.AI.NavMeshTriangulation triangulation) : this()
        {
            Vertices = Array.ConvertAll(triangulation.vertices, vertex => (Vec3)vertex);
            Indices = triangulation.indices;
        }
#endif
    }

/// <summary>A one-way link, such as a jump or a drop.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct NavmeshLink
    {
        /// <summary>Where it is entered.</summary>
        public Vec3 Start;
        /// <summary>Where it leads.</summary>
        public Vec3 End;
    }

// ForecaseNavmeshData.
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeNavmeshData
    {
        internal Slice Vertices, Indices, Sizes, Links, Closed;
        internal double Step;
        internal Up Up;

        [StructLayout(LayoutKind.Sequential)]
        internal unsafe struct Slice
        {
            private readonly void* first;
            private readonly UIntPtr count;

            internal Slice(void* pinned, Array array)
            {
                first = pinned;
                count = (UIntPtr)(array?.Length ?? 0);
            }
        }
    }
}
