using System;
using Slice = Forecase.NativeNavmeshData.Slice;

namespace Forecase
{
/// <summary>
/// A level's walkable ground, for Tracker.SetNavmesh. Polygons count from 0. Calls from several threads take turns.
/// </summary>
    public sealed unsafe class Navmesh : IDisposable
    {
        // A null pointer, as a null handle cannot be passed.
        private static readonly NavmeshHandle None = new NavmeshHandle();

        // Also its own lock.
        private readonly NavmeshHandle handle;

        /// <summary>Checks and joins the polygons. Call it while the level loads.</summary>
        public Navmesh(NavmeshData data)
        {
            fixed (Vec3* vertices = data.Vertices)
                fixed (NavmeshLink* links = data.Links)
                    fixed (int* indices = data.Indices, sizes = data.Sizes, closed = data.Closed)
                    {
                        var native = new NativeNavmeshData { Step = data.Step, Up = data.Up.OrY() };
                        native.Vertices = new Slice(vertices, data.Vertices);
                        native.Indices = new Slice(indices, data.Indices);
                        native.Sizes = new Slice(sizes, data.Sizes);
                        native.Links = new Slice(links, data.Links);
                        native.Closed = new Slice(closed, data.Closed);
                        Native.forecase_navmesh_new(ref native, out handle).Answered();
                    }
        }

        private Navmesh(NavmeshHandle handle)
        {
            this.handle = handle;
        }

        /// <summary>Reads the text of a Wavefront OBJ file: each f is a polygon, and each l a link.</summary>
        public static Navmesh FromObj(string text, Up up = Up.Default)
        {
            byte[] obj = Utf8.Encode(text, nameof(text));
            Native.forecase_navmesh_from_obj(obj, (uint)up.OrY(), out var made).Answered();
            return new Navmesh(made);
        }

        /// <summary>How many polygons there are.</summary>
        public int PolygonCount
        {
            get
            {
                lock (handle)
                {
                    Native.forecase_navmesh_polygon_count(handle, out UIntPtr count).Answered();
                    return (int)count;
                }
            }
        }

        /// <summary>Closes or opens a polygon, like a door. For a tracker's copy, call Tracker.SetClosed.</summary>
        public void SetClosed(int polygon, bool isClosed)
        {
            lock (handle)
            {
                Native.forecase_navmesh_set_closed(handle, (uint)polygon, isClosed ? 1 : 0).Answered();
            }
        }

        /// <summary>The open polygon under a point, or else the nearest one. Null if all are closed.</summary>
        public int? PolygonAt(Vec3 point)
        {
            lock (handle)
            {
                bool isFound = Native.forecase_navmesh_polygon_at(handle, point, out uint polygon).Answered();
                return isFound ? (int)polygon : default(int?);
            }
        }

        /// <summary>As PolygonAt, for the point of the ground.</summary>
        public Vec3? NearestPoint(Vec3 point)
        {
            lock (handle)
            {
                bool isFound = Native.forecase_navmesh_nearest_point(handle, point, out Vec3 nearest).Answered();
                return isFound ? nearest : default(Vec3?);
            }
        }

        /// <summary>Whether a straight walk from the ground at the start ends on the floor under the end.</summary>
        public bool IsClear(Vec3 start, Vec3 end)
        {
            lock (handle)
            {
                Native.forecase_navmesh_is_clear(handle, start, end, out int isClear).Answered();
                return isClear != 0;
            }
        }

        /// <summary>Writes the open polygons that an edge or a link leads to, and returns how many.</summary>
        public int GetNeighbours(int polygon, int[] neighbours)
        {
            UIntPtr room = Native.Length(neighbours, nameof(neighbours));
            lock (handle)
            {
                fixed (int* first = neighbours)
                {
                    var found = (uint*)first;
                    Native.forecase_navmesh_neighbours_of(handle, (uint)polygon, found, room, out var n).Answered();
                    return (int)n;
                }
            }
        }

        /// <summary>Frees the navmesh. A tracker's copy stays.</summary>
        public void Dispose() => handle.Dispose();

        internal static NavmeshHandle HandleOf(Navmesh navmesh) => navmesh?.handle ?? None;
    }
}
