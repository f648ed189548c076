using System;

namespace Forecase
{
/// <summary>
/// Learns what each player does, given the literals that hold when they choose: up to 16, joined by ";", each written
/// name(value), name = value or name. Calls from several threads take turns.
/// </summary>
    public sealed unsafe class Habits : IDisposable
    {
        // Also its own lock.
        private readonly HabitsHandle handle;
        private byte[] givenText = new byte[1024], actionText = new byte[256];
        private NativeChoice[] choices = new NativeChoice[1];
        private NativeHabit[] listed = Array.Empty<NativeHabit>();

        /// <summary>A learner that has seen nothing.</summary>
        public Habits(HabitsConfig config = default(HabitsConfig))
        {
            Native.forecase_habits_new(ref config, out handle).Answered();
        }

        private Habits(HabitsHandle handle)
        {
            this.handle = handle;
        }

        /// <summary>Records a choice. Call it once for each, and not on every frame.</summary>
        public void Observe(ulong player, string given, string action)
        {
            lock (handle)
            {
                byte[] literals = Utf8.Write(given, ref givenText), name = Utf8.Write(action, ref actionText);
                Native.forecase_habits_observe(handle, player, literals, name).Answered();
            }
        }

        /// <summary>Finds the likeliest action. False with no event of the player's and no seed that applies.</summary>
        public bool TryPredict(ulong player, string given, out Habit guess)
        {
            lock (handle)
            {
                bool isKnown = Ask(player, given, 1) == 1;
                guess = isKnown ? choices[0].Read(given) : default(Habit);
                return isKnown;
            }
        }

        /// <summary>Writes the actions that the player may take, the likeliest first, and returns how many.</summary>
        public int GetGuesses(ulong player, string given, Habit[] guesses)
        {
            lock (handle)
            {
                int count = Ask(player, given, (int)Native.Length(guesses, nameof(guesses)));
                for (int index = 0; index < count; index++)
                {
                    guesses[index] = choices[index].Read(given);
                }
                return count;
            }
        }

        /// <summary>Writes the player's real habits, the strongest first, and returns how many.</summary>
        public int GetHabits(ulong player, Habit[] habits)
        {
            lock (handle)
            {
                UIntPtr room = Native.Length(habits, nameof(habits));
                fixed (NativeHabit* native = Grown(ref listed, habits.Length))
                {
                    Native.forecase_habits_list(handle, player, native, room, out var count).Answered();
                    for (int index = 0; index < (int)count; index++)
                    {
                        habits[index] = native[index].Read();
                    }
                    return (int)count;
                }
            }
        }

        /// <summary>Expects an action of every player, as if each had done it count times in total.</summary>
        public void Seed(string given, string action, uint count, uint total)
        {
            lock (handle)
            {
                byte[] literals = Utf8.Encode(given, nameof(given)), name = Utf8.Encode(action, nameof(action));
                Native.forecase_habits_seed(handle, literals, name, count, total).Answered();
            }
        }

        /// <summary>Changes the half-life, for the events that are kept as well as for new ones.</summary>
        public void SetHalfLife(double occasions)
        {
            lock (handle)
            {
                Native.forecase_habits_set_half_life(handle, occasions).Answered();
            }
        }

        /// <summary>The number that Tracker.PlayerNamed gives.</summary>
        public ulong PlayerNamed(string name)
        {
            lock (handle)
            {
                Native.forecase_habits_player_named(handle, Utf8.Encode(name, nameof(name)), out var player).Answered();
                return player;
            }
        }

        /// <summary>Writes the players who are kept, the longest unseen first, and returns how many.</summary>
        public int GetPlayers(ulong[] players)
        {
            lock (handle)
            {
                UIntPtr room = Native.Length(players, nameof(players));
                fixed (ulong* first = players)
                {
                    Native.forecase_habits_players(handle, first, room, out var count).Answered();
                    return (int)count;
                }
            }
        }

        /// <summary>Removes a player, their name and their events.</summary>
        public void Forget(ulong player)
        {
            lock (handle)
            {
                Native.forecase_habits_forget(handle, player).Answered();
            }
        }

        /// <summary>A copy.</summary>
        public Habits Clone()
        {
            lock (handle)
            {
                Native.forecase_habits_clone(handle, out HabitsHandle made).Answered();
                return new Habits(made);
            }
        }

        /// <summary>Adds the players and seeds of another learner. Merge each only once.</summary>
        public void Merge(Habits other)
        {
            // A copy, because holding both learners' locks could deadlock.
            using (Habits copy = (other ?? throw new ArgumentNullException(nameof(other))).Clone())
            {
                lock (handle)
                {
                    Native.forecase_habits_merge(handle, copy.handle).Answered();
                }
            }
        }

        /// <summary>Writes the habits to a file. If that fails, a file already there is left whole.</summary>
        public void Save(string path)
        {
            lock (handle)
            {
                Native.forecase_habits_save(handle, Utf8.Encode(path, nameof(path))).Answered();
            }
        }

        /// <summary>The bytes of a model file.</summary>
        public byte[] ToBytes()
        {
            lock (handle)
            {
                Native.forecase_habits_to_bytes(handle, out Native.Bytes native).Answered();
                return native.Take();
            }
        }

        /// <summary>Reads a model file.</summary>
        public static Habits Load(string path)
        {
            Native.forecase_habits_load(Utf8.Encode(path, nameof(path)), out HabitsHandle made).Answered();
            return new Habits(made);
        }

        /// <summary>Reads the bytes of a model file.</summary>
        public static Habits FromBytes(byte[] bytes)
        {
            Native.forecase_habits_from_bytes(bytes, Native.Length(bytes, nameof(bytes)), out var made).Answered();
            return new Habits(made);
        }

        /// <summary>Frees the learner.</summary>
        public void Dispose() => handle.Dispose();

        private static T[] Grown<T>(ref T[] array, int length) => array.Length < length ? array = new T[length] : array;

        // Fills the choices, and returns how many.
        private int Ask(ulong player, string given, int room)
        {
            byte[] literals = Utf8.Write(given, ref givenText);
            fixed (NativeChoice* native = Grown(ref choices, room))
            {
                Native.forecase_habits_guesses(handle, player, literals, native, (UIntPtr)room, out var n).Answered();
                return (int)n;
            }
        }
    }
}
