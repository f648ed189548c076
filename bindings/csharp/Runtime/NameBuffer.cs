using System;

namespace Forecase
{
// Memory for an array of names as the library takes it: a pointer for each, and then their text.
    internal sealed unsafe class NameBuffer
    {
        private long[] memory = new long[128];

        // Returns the memory, which the caller pins and passes to Fill.
        internal long[] Reserve(string[] names)
        {
            long bytes = 0;
            foreach (string name in names)
            {
                bytes += sizeof(byte*) + Utf8.MostBytes(name);
            }
            if (memory.LongLength * sizeof(long) < bytes)
            {
                // Twice the need, so that a longer list rarely makes garbage.
                memory = new long[2 * bytes / sizeof(long)];
            }
            return memory;
        }

        internal byte** Fill(long* pinned, string[] names)
        {
            var pointers = (byte**)pinned;
            var text = (byte*)(pointers + names.Length);
            for (int index = 0; index < names.Length; index++)
            {
                string name = names[index];
                if (Utf8.MostBytes(name) > (byte*)(pinned + memory.LongLength) - text)
                {
                    throw new InvalidOperationException("The names were changed while they were being read.");
                }
                pointers[index] = Utf8.Write(name, ref text);
            }
            return pointers;
        }
    }
}
