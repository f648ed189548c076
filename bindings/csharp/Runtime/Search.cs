using System;

namespace Forecase
{
/// <summary>
/// Where a player who has left sight may be. Keep one for each hunt, and start it again for the next. Calls from
/// several threads take turns.
/// </summary>
    public sealed unsafe class Search : IDisposable
    {
        /// <summary>The most cells that a search has.</summary>
        public const int MaxCells = 4096;

        // Also its own lock.
        private readonly SearchHandle handle;

        /// <summary>A search for Tracker.StartSearch to start.</summary>
        public Search()
        {
            Native.forecase_search_new(out handle).Answered();
        }

        /// <summary>Writes up to 16 places to look, the likeliest first, and returns how many. Each has the chance that
        /// the player is within the radius of it and of no earlier one.</summary>
        public int GetPlaces(double radius, Whereabouts[] places)
        {
            UIntPtr room = Native.Length(places, nameof(places));
            lock (handle)
            {
                fixed (Whereabouts* first = places)
                {
                    Native.forecase_search_places(handle, radius, first, room, out var count).Answered();
                    return (int)count;
                }
            }
        }

        /// <summary>Writes the belief's cells, and returns how many. Their order holds until the next start.</summary>
        public int GetCells(Whereabouts[] cells)
        {
            UIntPtr room = Native.Length(cells, nameof(cells));
            lock (handle)
            {
                fixed (Whereabouts* first = cells)
                {
                    Native.forecase_search_cells(handle, first, room, out var count).Answered();
                    return (int)count;
                }
            }
        }

        /// <summary>Tells the next step that a cell is seen to be empty, by the game's own test of sight.</summary>
        public void MarkEmpty(int cell)
        {
            lock (handle)
            {
                Native.forecase_search_mark_empty(handle, (UIntPtr)(uint)cell).Answered();
            }
        }

        /// <summary>Frees the search.</summary>
        public void Dispose() => handle.Dispose();

        internal static SearchHandle HandleOf(Search search) =>
        (search ?? throw new ArgumentNullException(nameof(search))).handle;
    }
}
