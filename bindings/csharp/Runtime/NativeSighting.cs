using System;
using System.Runtime.InteropServices;

namespace Forecase
{
// ForecaseSighting.
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeSighting
    {
        private const uint NoPosition = 1, HasFacing = 2, HasRival = 4, HasTeam = 8, HasHealth = 16, HasArmor = 32;
        private const uint Firing = 64, NotFiring = 128, HasPlatform = 256, HasVelocity = 512;

        private double time;
        private ulong player;
        private uint flags, team;
        private Vec3 position, facing, rival, platform;
        private double health, armor;
        private byte* weapon, action, context, events;
        private Vec3 velocity;

        internal static int MostTextBytes(ref Sighting from)
        {
            return checked(Utf8.MostBytes(from.Weapon) + Utf8.MostBytes(from.Action) +
                           Utf8.MostBytes(from.Context) + Utf8.MostBytes(from.Events));
        }

        internal void Set(ref Sighting from, ref byte* text)
        {
            time = from.Time;
            player = from.Player;
            position = from.Position.GetValueOrDefault();
            velocity = from.Velocity.GetValueOrDefault();
            facing = from.Facing.GetValueOrDefault();
            rival = from.Rival.GetValueOrDefault();
            platform = from.Platform.GetValueOrDefault();
            team = from.Team.GetValueOrDefault();
            health = from.Health.GetValueOrDefault();
            armor = from.Armor.GetValueOrDefault();
            flags = (from.Position.HasValue ? 0 : NoPosition) | (from.Facing.HasValue ? HasFacing : 0) |
                    (from.Rival.HasValue ? HasRival : 0) | (from.Platform.HasValue ? HasPlatform : 0) |
                    (from.Team.HasValue ? HasTeam : 0) | (from.Health.HasValue ? HasHealth : 0) |
                    (from.Armor.HasValue ? HasArmor : 0) | (from.Velocity.HasValue ? HasVelocity : 0) |
                    (from.Firing.HasValue ? from.Firing.Value ? Firing : NotFiring : 0);
            weapon = Utf8.Write(from.Weapon, ref text);
            action = Utf8.Write(from.Action, ref text);
            context = Utf8.Write(from.Context, ref text);
            events = Utf8.Write(from.Events, ref text);
        }
    }

// Memory for one call's sightings and then their names. It grows to the largest frame, and is reused.
    internal sealed unsafe class SightingBuffer
    {
        internal readonly Sighting[] One = new Sighting[1];
        private long[] memory = new long[1];

        // Returns the memory, which the caller pins and passes to Fill.
        internal long[] Reserve(Sighting[] sightings, int count)
        {
            if (count < 0 || count > (sightings ?? throw new ArgumentNullException(nameof(sightings))).Length)
            {
                throw new ArgumentOutOfRangeException(nameof(count));
            }
            long bytes = (long)count * sizeof(NativeSighting);
            for (int index = 0; index < count; index++)
            {
                bytes += NativeSighting.MostTextBytes(ref sightings[index]);
            }
            if (memory.LongLength * sizeof(long) < bytes)
            {
                // Twice the need, so that a longer name rarely makes garbage.
                memory = new long[2 * bytes / sizeof(long)];
            }
            return memory;
        }

        internal NativeSighting* Fill(long* pinned, Sighting[] sightings, int count)
        {
            var native = (NativeSighting*)pinned;
            var text = (byte*)(native + count);
            for (int index = 0; index < count; index++)
            {
                // A copy, so that another thread cannot lengthen a name after it has been measured.
                Sighting sighting = sightings[index];
                if (NativeSighting.MostTextBytes(ref sighting) > (byte*)(pinned + memory.LongLength) - text)
                {
                    throw new InvalidOperationException("The sightings were changed while they were being observed.");
                }
                native[index].Set(ref sighting, ref text);
            }
            return native;
        }
    }
}
