using System;

namespace Forecase
{
/// <summary>
/// Learns to play like the people whom it watches, and plays bodies of its own. Calls from several threads take turns.
/// </summary>
    public sealed unsafe class Shadow : IDisposable
    {
        // Also its own lock.
        private readonly ShadowHandle handle;
        private readonly SightingBuffer sightings = new SightingBuffer();
        private readonly NameBuffer names = new NameBuffer();
        private NativeInput[] inputs = new NativeInput[32];
        private byte[] nameText = new byte[256];

        /// <summary>A shadow that has seen nothing.</summary>
        public Shadow(ShadowConfig config = default(ShadowConfig))
        {
            config.Up = config.Up.OrY();
            Native.forecase_shadow_new(ref config, out handle).Answered();
        }

        private Shadow(ShadowHandle handle)
        {
            this.handle = handle;
        }

        /// <summary>Whether it has watched enough to play.</summary>
        public bool IsReady
        {
            get
            {
                lock (handle)
                {
                    Native.forecase_shadow_is_ready(handle, out int isReady).Answered();
                    return isReady != 0;
                }
            }
        }

        /// <summary>Learns from the player from now on. Watching several people pools them.</summary>
        public void Watch(ulong player)
        {
            lock (handle)
            {
                Native.forecase_shadow_watch(handle, player).Answered();
            }
        }

        /// <summary>Stops watching or playing the player. What was learned from them stays.</summary>
        public void Leave(ulong player)
        {
            lock (handle)
            {
                Native.forecase_shadow_leave(handle, player).Answered();
            }
        }

        /// <summary>Takes one sighting. Give it everyone on each frame, its own bodies too.</summary>
        public void Observe(Sighting sighting) => Observe(sighting, Array.Empty<string>(), Array.Empty<float>());

        /// <summary>Takes one sighting, with the names and the values of that player's buttons and axes.</summary>
        public void Observe(Sighting sighting, string[] inputNames, float[] values)
        {
            UIntPtr count = Native.Length(inputNames, nameof(inputNames));
            if (Native.Length(values, nameof(values)) != count)
            {
                throw new ArgumentException("There must be one value for each name.", nameof(values));
            }
            lock (handle)
            {
                sightings.One[0] = sighting;
                inputs = inputs.Length < values.Length ? new NativeInput[values.Length] : inputs;
                fixed (long* memory = sightings.Reserve(sightings.One, 1), text = names.Reserve(inputNames))
                {
                    byte** pointers = names.Fill(text, inputNames);
                    for (int index = 0; index < values.Length; index++)
                    {
                        inputs[index] = new NativeInput { Name = pointers[index], Value = values[index] };
                    }
                    fixed (NativeInput* first = inputs)
                    {
                        NativeSighting* native = sightings.Fill(memory, sightings.One, 1);
                        Native.forecase_shadow_observe(handle, ref *native, first, count).Answered();
                    }
                }
            }
        }

        /// <summary>Finds what a body should do. False until the shadow is ready, and while it is unseen.</summary>
        public bool TryPlay(ulong player, out ShadowControls controls)
        {
            lock (handle)
            {
                bool isPlaying = Native.forecase_shadow_play(handle, player, out NativeControls native).Answered();
                controls = isPlaying ? native.Read() : default(ShadowControls);
                return isPlaying;
            }
        }

        /// <summary>The value that a body should give a button or an axis on this frame.</summary>
        public float GetInput(ulong player, string name)
        {
            lock (handle)
            {
                Native.forecase_shadow_input(handle, player, Utf8.Write(name, ref nameText), out var value).Answered();
                return value;
            }
        }

        /// <summary>Sends a body to a place, or against a player, until the next order. Neither frees it.</summary>
        public void Steer(ulong player, Vec3? place = null, ulong? target = null)
        {
            var order = new NativeOrder(place, target);
            lock (handle)
            {
                Native.forecase_shadow_steer(handle, player, ref order).Answered();
            }
        }

        /// <summary>Sets a body's skill, from 0 to 1. At 1 it is the watched player's own.</summary>
        public void SetSkill(ulong player, double skill)
        {
            lock (handle)
            {
                Native.forecase_shadow_set_skill(handle, player, skill).Answered();
            }
        }

        /// <summary>Keeps its bodies to a copy of the navmesh. Null takes it away.</summary>
        public void SetNavmesh(Navmesh navmesh)
        {
            lock (handle)
            {
                NavmeshHandle ground = Navmesh.HandleOf(navmesh);
                lock (ground)
                {
                    Native.forecase_shadow_set_navmesh(handle, ground).Answered();
                }
            }
        }

        /// <summary>Closes or opens a polygon of the shadow's navmesh, like a door.</summary>
        public void SetClosed(int polygon, bool isClosed)
        {
            lock (handle)
            {
                Native.forecase_shadow_set_closed(handle, (uint)polygon, isClosed ? 1 : 0).Answered();
            }
        }

        /// <summary>Ends the match, drops the navmesh, and moves to the named level.</summary>
        public void ChangeLevel(string name)
        {
            lock (handle)
            {
                Native.forecase_shadow_change_level(handle, Utf8.Encode(name, nameof(name))).Answered();
            }
        }

        /// <summary>Ends everyone's path, so that the clock may start again.</summary>
        public void EndMatch()
        {
            lock (handle)
            {
                Native.forecase_shadow_end_match(handle).Answered();
            }
        }

        /// <summary>Writes the shadow to a file. If that fails, a file already there is left whole.</summary>
        public void Save(string path)
        {
            lock (handle)
            {
                Native.forecase_shadow_save(handle, Utf8.Encode(path, nameof(path))).Answered();
            }
        }

        /// <summary>The bytes of a model file.</summary>
        public byte[] ToBytes()
        {
            lock (handle)
            {
                Native.forecase_shadow_to_bytes(handle, out Native.Bytes native).Answered();
                return native.Take();
            }
        }

        /// <summary>Reads a model file.</summary>
        public static Shadow Load(string path)
        {
            Native.forecase_shadow_load(Utf8.Encode(path, nameof(path)), out ShadowHandle made).Answered();
            return new Shadow(made);
        }

        /// <summary>Reads the bytes of a model file.</summary>
        public static Shadow FromBytes(byte[] bytes)
        {
            Native.forecase_shadow_from_bytes(bytes, Native.Length(bytes, nameof(bytes)), out var made).Answered();
            return new Shadow(made);
        }

        /// <summary>Frees the shadow.</summary>
        public void Dispose() => handle.Dispose();
    }
}
