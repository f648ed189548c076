using System.Runtime.InteropServices;

namespace Forecase
{
/// <summary>How much Habits remembers, and how fast it forgets. A field left at zero takes its default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct HabitsConfig
    {
        /// <summary>The occasions after which a habit is as likely to have changed as not. By default 50.</summary>
        public double HalfLife;
        /// <summary>Latest events kept for each player. By default 1,024.</summary>
        public uint Capacity;
        /// <summary>Players kept. By default 256.</summary>
        public uint Players;
    }
}
