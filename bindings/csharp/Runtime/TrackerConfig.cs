using System.Runtime.InteropServices;

namespace Forecase
{
/// <summary>The axis that points away from gravity.</summary>
    public enum Up : uint
    {
        /// <summary>+y, as in Unity.</summary>
        Default = 0,
        /// <summary>+x is up.</summary>
        X = 1,
        /// <summary>+y is up: 3D, and 2D seen from the side.</summary>
        Y = 2,
        /// <summary>+z is up: 2D seen from above.</summary>
        Z = 3,
        /// <summary>+y is down: 2D seen from the side, in screen coordinates.</summary>
        NegativeY = 4,
    }

/// <summary>A tracker's settings. A field left at zero takes its default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TrackerConfig
    {
        /// <summary>How far ahead forecasts are learned in full, in seconds: your longest usual flight time.</summary>
        public double Horizon;
        /// <summary>The axis that points away from gravity.</summary>
        public Up Up;
        /// <summary>Cases kept for each level. More recall rarer routes, and take more memory.</summary>
        public uint Capacity;
        /// <summary>Cases of place retrieved for a forecast. Fewer are faster and less accurate.</summary>
        public uint Neighbours;
        /// <summary>Levels whose places are remembered.</summary>
        public uint Levels;
        /// <summary>Actions are forecast at least this many frames or turns ahead, even past the horizon.</summary>
        public uint ActionSteps;
    }
}
