using System;

namespace Forecase
{
/// <summary>
/// Watches any number of players, and learns during the match where each will go. Calls from several threads take
/// turns. Those made on each frame make no garbage.
/// </summary>
    public sealed unsafe class Tracker : IDisposable
    {
        private readonly TrackerHandle handle;
        // Also the lock for the handle.
        private readonly SightingBuffer buffer = new SightingBuffer();
        private readonly NameBuffer legalNames = new NameBuffer();

        private enum Question { Behaviours, DeclaredBehaviours, Actions, ActionsInSteps, NextActions }

        /// <summary>A tracker that has seen nothing. Unless the settings say otherwise, y is up.</summary>
        public Tracker(TrackerConfig config = default(TrackerConfig))
        {
            config.Up = config.Up.OrY();
            Native.forecase_tracker_new(ref config, out handle).Answered();
        }

        internal Tracker(TrackerHandle handle)
        {
            this.handle = handle;
        }

        /// <summary>Learns from a sighting. False if it was skipped as late or repeated.</summary>
        public bool Observe(Sighting sighting)
        {
            lock (buffer)
            {
                buffer.One[0] = sighting;
                return Observe(buffer.One, 1) == 0;
            }
        }

        /// <summary>Learns from the first sightings of an array, as one frame. Returns how many were skipped.</summary>
        public int Observe(Sighting[] sightings, int count)
        {
            lock (buffer)
            {
                fixed (long* memory = buffer.Reserve(sightings, count))
                {
                    NativeSighting* native = buffer.Fill(memory, sightings, count);
                    Native.forecase_tracker_observe(handle, native, (UIntPtr)count, out var skipped).Answered();
                    return (int)skipped;
                }
            }
        }

        /// <summary>Refills a forecast with the player's latest. False, with no change, if they have none.</summary>
        public bool TryGetForecast(ulong player, Forecast forecast)
        {
            lock (buffer)
            {
                return Native.forecase_tracker_forecast(handle, player, Forecast.HandleOf(forecast)).Answered();
            }
        }

        /// <summary>Writes up to eight goals that the player may reach next, the likeliest first. Returns how
        /// many.</summary>
        public int GetBehaviours(ulong player, Guess[] guesses) => Rank(Question.Behaviours, player, 0, null, guesses);

        /// <summary>Adds a behaviour, which is complete when all of the goal holds: literals or event tags, joined by
        /// ';'. From then on, a sighting's Context is read as the literals that hold.</summary>
        public void Declare(string name, string goal)
        {
            byte[] nameBytes = Utf8.Encode(name, nameof(name)), goalBytes = Utf8.Encode(goal, nameof(goal));
            lock (buffer)
            {
                Native.forecase_tracker_declare(handle, nameBytes, goalBytes).Answered();
            }
        }

        /// <summary>Writes up to eight declared behaviours that the player may complete next, the likeliest first.
        /// Returns how many.</summary>
        public int GetDeclaredBehaviours(ulong player, Guess[] guesses) =>
        Rank(Question.DeclaredBehaviours, player, 0, null, guesses);

        /// <summary>Finds where the player is likeliest to be heading. False if they have no likely goal.</summary>
        public bool TryGetDestination(ulong player, out Destination destination)
        {
            lock (buffer)
            {
                destination = default(Destination);
                return Native.forecase_tracker_destination(handle, player, out destination).Answered();
            }
        }

        /// <summary>Writes up to eight likely actions, some seconds ahead, and returns how many. With a list of the
        /// legal ones, the chances are those given that no other can happen.</summary>
        public int GetActions(ulong player, double seconds, Guess[] guesses, string[] legal = null) =>
        Rank(Question.Actions, player, seconds, legal, guesses);

        /// <summary>As GetActions, some frames or turns ahead.</summary>
        public int GetActionsInSteps(ulong player, uint steps, Guess[] guesses, string[] legal = null) =>
        Rank(Question.ActionsInSteps, player, steps, legal, guesses);

        /// <summary>As GetActions, for the action that the player changes to next.</summary>
        public int GetNextActions(ulong player, Guess[] guesses, string[] legal = null) =>
        Rank(Question.NextActions, player, 0, legal, guesses);

        /// <summary>Starts a search from the player's latest sighting, with what is known of the level now.</summary>
        public void StartSearch(Search search, ulong player)
        {
            SearchHandle hunt = Search.HandleOf(search);
            lock (buffer)
            {
                lock (hunt)
                {
                    Native.forecase_tracker_start_search(handle, hunt, player).Answered();
                }
            }
        }

        /// <summary>Brings a search to a game time, and moves its belief out of the first sights of an array.</summary>
        public void StepSearch(Search search, double now, Sight[] sights, int count)
        {
            SearchHandle hunt = Search.HandleOf(search);
            if (count < 0 || count > (sights?.Length ?? 0))
            {
                throw new ArgumentOutOfRangeException(nameof(count));
            }
            lock (buffer)
            {
                lock (hunt)
                {
                    fixed (Sight* first = sights)
                    {
                        Native.forecase_tracker_step_search(handle, hunt, now, first, (UIntPtr)count).Answered();
                    }
                }
            }
        }

        /// <summary>The number for a player known by name. It is the same in every model.</summary>
        public ulong PlayerNamed(string name)
        {
            lock (buffer)
            {
                byte[] text = Utf8.Encode(name, nameof(name));
                Native.forecase_tracker_player_named(handle, text, out ulong player).Answered();
                return player;
            }
        }

        /// <summary>Stops tracking a player, and keeps what they taught.</summary>
        public void Leave(ulong player)
        {
            lock (buffer)
            {
                Native.forecase_tracker_leave(handle, player).Answered();
            }
        }

        /// <summary>Stops tracking a player, and removes their name and every case of theirs.</summary>
        public void Forget(ulong player)
        {
            lock (buffer)
            {
                Native.forecase_tracker_forget(handle, player).Answered();
            }
        }

        /// <summary>Ends every track, so that the clock may restart. Call it after loading, too.</summary>
        public void EndMatch()
        {
            lock (buffer)
            {
                Native.forecase_tracker_end_match(handle).Answered();
            }
        }

        /// <summary>Swaps in the memory of places for the named level, and keeps habits.</summary>
        public void ChangeLevel(string name)
        {
            lock (buffer)
            {
                Native.forecase_tracker_change_level(handle, Utf8.Encode(name, nameof(name))).Answered();
            }
        }

        /// <summary>Says that the game has added this to every position, as a floating origin does. Refill your
        /// forecasts afterwards. EndMatch and ChangeLevel go back to the first origin.</summary>
        public void ShiftOrigin(Vec3 offset)
        {
            lock (buffer)
            {
                Native.forecase_tracker_shift_origin(handle, offset).Answered();
            }
        }

        /// <summary>Says that positions wrap round between two opposite corners, on each axis where they
        /// differ.</summary>
        public void SetWrap(Vec3 low, Vec3 high)
        {
            lock (buffer)
            {
                Native.forecase_tracker_set_wrap(handle, low, high).Answered();
            }
        }

        /// <summary>Gives the tracker a copy of the level's navmesh. Null takes it away, as ChangeLevel does.</summary>
        public void SetNavmesh(Navmesh navmesh)
        {
            lock (buffer)
            {
                NavmeshHandle ground = Navmesh.HandleOf(navmesh);
                lock (ground)
                {
                    Native.forecase_tracker_set_navmesh(handle, ground).Answered();
                }
            }
        }

        /// <summary>Closes or opens a polygon of the tracker's navmesh, like a door.</summary>
        public void SetClosed(int polygon, bool isClosed)
        {
            lock (buffer)
            {
                Native.forecase_tracker_set_closed(handle, (uint)polygon, isClosed ? 1 : 0).Answered();
            }
        }

        /// <summary>Stops or resumes learning. A frozen tracker still forecasts.</summary>
        public void SetFrozen(bool isFrozen)
        {
            lock (buffer)
            {
                Native.forecase_tracker_set_frozen(handle, isFrozen ? 1 : 0).Answered();
            }
        }

        /// <summary>A running hash of every sighting and its forecast, for noticing when peers have diverged.</summary>
        public ulong Checksum()
        {
            lock (buffer)
            {
                Native.forecase_tracker_checksum(handle, out ulong checksum).Answered();
                return checksum;
            }
        }

        /// <summary>A copy that continues exactly as this would.</summary>
        public Tracker Clone()
        {
            lock (buffer)
            {
                Native.forecase_tracker_clone(handle, out TrackerHandle made).Answered();
                return new Tracker(made);
            }
        }

        /// <summary>Adds the cases of another tracker with the same up axis.</summary>
        public void Merge(Tracker other)
        {
            // A copy, because holding both trackers' locks could deadlock.
            using (Tracker copy = (other ?? throw new ArgumentNullException(nameof(other))).Clone())
            {
                lock (buffer)
                {
                    Native.forecase_tracker_merge(handle, copy.handle).Answered();
                }
            }
        }

        /// <summary>Writes the model to a file. If that fails, a file already there is left whole.</summary>
        public void Save(string path)
        {
            lock (buffer)
            {
                Native.forecase_tracker_save(handle, Utf8.Encode(path, nameof(path))).Answered();
            }
        }

        /// <summary>Reads a model file, unless it would reserve more than 1 GiB.</summary>
        public static Tracker Load(string path) => Load(path, 0);

        /// <summary>Reads a model file with another limit, in bytes. Zero is the default.</summary>
        public static Tracker Load(string path, ulong memoryLimit)
        {
            byte[] text = Utf8.Encode(path, nameof(path));
            Native.forecase_tracker_load_within(text, Size(memoryLimit), out TrackerHandle made).Answered();
            return new Tracker(made);
        }

        /// <summary>The bytes of a model file.</summary>
        public byte[] ToBytes()
        {
            lock (buffer)
            {
                Native.forecase_tracker_to_bytes(handle, out Native.Bytes native).Answered();
                return native.Take();
            }
        }

        /// <summary>Reads the bytes of a model file, such as those of a TextAsset.</summary>
        public static Tracker FromBytes(byte[] bytes) => FromBytes(bytes, 0);

        /// <summary>Reads the bytes of a model file, with a limit as for Load.</summary>
        public static Tracker FromBytes(byte[] bytes, ulong memoryLimit)
        {
            UIntPtr size = Native.Length(bytes, nameof(bytes));
            Native.forecase_tracker_from_bytes_within(bytes, size, Size(memoryLimit), out TrackerHandle made).Answered();
            return new Tracker(made);
        }

        /// <summary>Starts a thread with a copy of this tracker. A queue of 0 is the default length.</summary>
        public BackgroundTracker StartBackground(uint queue = 0)
        {
            lock (buffer)
            {
                Native.forecase_background_start(handle, (UIntPtr)queue, out BackgroundHandle made).Answered();
                return new BackgroundTracker(made);
            }
        }

        /// <summary>Frees the tracker.</summary>
        public void Dispose() => handle.Dispose();

        private static UIntPtr Size(ulong bytes) =>
        new UIntPtr(UIntPtr.Size == sizeof(ulong) ? bytes : Math.Min(bytes, uint.MaxValue));

        private int Rank(Question question, ulong player, double ahead, string[] legal, Guess[] guesses)
        {
            lock (buffer)
            {
                NativeGuess* native = stackalloc NativeGuess[NativeGuess.Most];
                UIntPtr room = NativeGuess.Room(guesses), count;
                Native.Status status = legal == null
                                       ? Ask(question, player, ahead, native, room, out count)
                                       : AskAmong(legal, question, player, ahead, native, room, out count);
                status.Answered();
                return NativeGuess.Read(native, count, guesses);
            }
        }

        private Native.Status Ask(
            Question question, ulong player, double ahead, NativeGuess* native, UIntPtr room, out UIntPtr count)
        {
            switch (question)
            {
                case Question.Behaviours:
                    return Native.forecase_tracker_behaviours(handle, player, native, room, out count);
                case Question.DeclaredBehaviours:
                    return Native.forecase_tracker_declared_behaviours(handle, player, native, room, out count);
                case Question.Actions:
                    return Native.forecase_tracker_actions(handle, player, ahead, native, room, out count);
                case Question.ActionsInSteps:
                    uint steps = (uint)ahead;
                    return Native.forecase_tracker_actions_in_steps(handle, player, steps, native, room, out count);
                default:
                    return Native.forecase_tracker_next_actions(handle, player, native, room, out count);
            }
        }

        private Native.Status AskAmong(
            string[] legal, Question question, ulong player, double ahead, NativeGuess* native, UIntPtr room,
            out UIntPtr count)
        {
            fixed (long* memory = legalNames.Reserve(legal))
            {
                byte** names = legalNames.Fill(memory, legal);
                var length = (UIntPtr)legal.Length;
                switch (question)
                {
                    case Question.Actions:
                        return Native.forecase_tracker_actions_among(
                                   handle, player, ahead, names, length, native, room, out count);
                    case Question.ActionsInSteps:
                        return Native.forecase_tracker_actions_in_steps_among(
                                   handle, player, (uint)ahead, names, length, native, room, out count);
                    default:
                        return Native.forecase_tracker_next_actions_among(
                                   handle, player, names, length, native, room, out count);
                }
            }
        }
    }
}
