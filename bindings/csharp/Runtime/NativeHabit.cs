using System.Runtime.InteropServices;

namespace Forecase
{
// ForecaseChoice.
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeChoice
    {
        private double chance;
        private uint count, total;
        private fixed byte action[NativeGuess.NameBytes];

        internal Habit Read(string given)
        {
            fixed (byte* text = action)
            {
                string name = NativeGuess.Intern(text);
                return new Habit { Given = given, Action = name, Chance = chance, Count = count, Total = total };
            }
        }
    }

// ForecaseHabit.
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeHabit
    {
        private NativeChoice choice;
        private byte* given;

        internal Habit Read() => choice.Read(NativeGuess.Intern(given));
    }
}
