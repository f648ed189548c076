using System.Runtime.InteropServices;

namespace Forecase
{
/// <summary>A shadow's settings. A field left at zero takes its default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ShadowConfig
    {
        /// <summary>The least seconds between the frames that it keeps. By default 0.05.</summary>
        public double Interval;
        /// <summary>The seconds of the latest play whose proportions it keeps to. By default 300.</summary>
        public double Memory;
        /// <summary>The same seed and sightings give the same controls.</summary>
        public ulong Seed;
        /// <summary>The axis that points away from gravity. By default y.</summary>
        public Up Up;
        /// <summary>Frames kept. By default 16,384.</summary>
        public uint Capacity;
        /// <summary>Everyone who may be in sight at once. By default 64.</summary>
        public uint Players;
        /// <summary>Bodies that it may play at once. By default 4.</summary>
        public uint Bodies;
    }
}
