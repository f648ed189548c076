using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Forecase
{
// ForecaseGuess.
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeGuess
    {
        // The most guesses that one call reads.
        internal const int Most = 8;
        internal const int NameBytes = 264;
        private const ulong FnvOffset = 14695981039346656037, FnvPrime = 1099511628211;

        // Each name becomes a string once, so that reading it again makes no garbage.
        private static readonly Dictionary<ulong, string> Names = new Dictionary<ulong, string>();

        private double probability, startsIn;
        private fixed byte name[NameBytes];

        internal static UIntPtr Room(Guess[] guesses) =>
        (UIntPtr)Math.Min(Most, (guesses ?? throw new ArgumentNullException(nameof(guesses))).Length);

        internal static int Read(NativeGuess* native, UIntPtr count, Guess[] guesses)
        {
            for (int index = 0; index < (int)count; index++)
            {
                guesses[index].Name = Intern(native[index].name);
                guesses[index].Probability = native[index].probability;
                guesses[index].StartsIn = native[index].startsIn;
            }
            return (int)count;
        }

        internal static string Intern(byte* text)
        {
            ulong hash = FnvOffset;
            for (byte* letter = text; *letter != 0; letter++)
            {
                hash = unchecked((hash ^ *letter) * FnvPrime);
            }
            lock (Names)
            {
                if (!Names.TryGetValue(hash, out string known))
                {
                    Names[hash] = known = Utf8.Decode(text);
                }
                return known;
            }
        }
    }
}
