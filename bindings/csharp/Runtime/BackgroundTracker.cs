using System;

namespace Forecase
{
/// <summary>A tracker that learns on a native thread, from Tracker.StartBackground. Any thread may use it.</summary>
    public sealed unsafe class BackgroundTracker : IDisposable
    {
        private readonly BackgroundHandle handle;
        private readonly SightingBuffer buffer = new SightingBuffer();

        internal BackgroundTracker(BackgroundHandle handle)
        {
            this.handle = handle;
        }

        /// <summary>Hands over a sighting without waiting. A full queue drops its oldest, and counts them.</summary>
        public void Observe(Sighting sighting)
        {
            lock (buffer)
            {
                buffer.One[0] = sighting;
                Observe(buffer.One, 1);
            }
        }

        /// <summary>Hands over the first sightings of an array, as one frame.</summary>
        public void Observe(Sighting[] sightings, int count)
        {
            lock (buffer)
            {
                fixed (long* memory = buffer.Reserve(sightings, count))
                {
                    NativeSighting* native = buffer.Fill(memory, sightings, count);
                    Native.forecase_background_observe(handle, native, (UIntPtr)count).Answered();
                }
            }
        }

        /// <summary>Refills a forecast with the player's newest. False, with no change, if they have none.</summary>
        public bool TryGetForecast(ulong player, Forecast forecast) =>
        Native.forecase_background_forecast(handle, player, Forecast.HandleOf(forecast)).Answered();

        /// <summary>Writes up to eight goals that the player may reach next, the likeliest first. Returns how
        /// many.</summary>
        public int GetBehaviours(ulong player, Guess[] guesses)
        {
            NativeGuess* native = stackalloc NativeGuess[NativeGuess.Most];
            UIntPtr room = NativeGuess.Room(guesses);
            Native.forecase_background_behaviours(handle, player, native, room, out var count).Answered();
            return NativeGuess.Read(native, count, guesses);
        }

        /// <summary>Writes up to eight declared behaviours that the player may complete next, the likeliest first.
        /// Returns how many.</summary>
        public int GetDeclaredBehaviours(ulong player, Guess[] guesses)
        {
            NativeGuess* native = stackalloc NativeGuess[NativeGuess.Most];
            UIntPtr room = NativeGuess.Room(guesses);
            Native.forecase_background_declared_behaviours(handle, player, native, room, out var count).Answered();
            return NativeGuess.Read(native, count, guesses);
        }

        /// <summary>Writes up to eight likely actions, a quarter of a second ahead. Returns how
        /// many.</summary>
        public int GetActions(ulong player, Guess[] guesses)
        {
            NativeGuess* native = stackalloc NativeGuess[NativeGuess.Most];
            UIntPtr room = NativeGuess.Room(guesses);
            Native.forecase_background_actions(handle, player, native, room, out var count).Answered();
            return NativeGuess.Read(native, count, guesses);
        }

        /// <summary>Writes up to eight actions that the player may change to next. Returns how many.</summary>
        public int GetNextActions(ulong player, Guess[] guesses)
        {
            NativeGuess* native = stackalloc NativeGuess[NativeGuess.Most];
            UIntPtr room = NativeGuess.Room(guesses);
            Native.forecase_background_next_actions(handle, player, native, room, out var count).Answered();
            return NativeGuess.Read(native, count, guesses);
        }

        /// <summary>Queues Tracker.Leave. It is never dropped.</summary>
        public void Leave(ulong player) => Native.forecase_background_leave(handle, player).Answered();

        /// <summary>Queues Tracker.EndMatch. It is never dropped.</summary>
        public void EndMatch() => Native.forecase_background_end_match(handle).Answered();

        /// <summary>Queues Tracker.ChangeLevel. It is never dropped.</summary>
        public void ChangeLevel(string name) =>
        Native.forecase_background_change_level(handle, Utf8.Encode(name, nameof(name))).Answered();

        /// <summary>Queues Tracker.ShiftOrigin. It is never dropped, and Flush throws if it was refused.</summary>
        public void ShiftOrigin(Vec3 offset) => Native.forecase_background_shift_origin(handle, offset).Answered();

        /// <summary>Queues Tracker.SetWrap, in the same way.</summary>
        public void SetWrap(Vec3 low, Vec3 high) => Native.forecase_background_set_wrap(handle, low, high).Answered();

        /// <summary>Queues Tracker.SetNavmesh, in the same way.</summary>
        public void SetNavmesh(Navmesh navmesh)
        {
            NavmeshHandle ground = Navmesh.HandleOf(navmesh);
            lock (ground)
            {
                Native.forecase_background_set_navmesh(handle, ground).Answered();
            }
        }

        /// <summary>Queues Tracker.SetClosed, in the same way.</summary>
        public void SetClosed(int polygon, bool isClosed) =>
        Native.forecase_background_set_closed(handle, (uint)polygon, isClosed ? 1 : 0).Answered();

        /// <summary>Waits until everything handed over has been answered. Throws if something was refused.</summary>
        public void Flush() => Native.forecase_background_flush(handle).Answered();

        /// <summary>Waits for everything handed over, and copies the tracker, to save or to carry on with.</summary>
        public Tracker Snapshot()
        {
            Native.forecase_background_snapshot(handle, out TrackerHandle made).Answered();
            return new Tracker(made);
        }

        /// <summary>What became of the sightings handed over.</summary>
        public Counts GetCounts()
        {
            Native.forecase_background_counts(handle, out Counts counts).Answered();
            return counts;
        }

        /// <summary>Stops the thread, abandoning what is queued.</summary>
        public void Dispose() => handle.Dispose();
    }
}
