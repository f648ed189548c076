using System;
using System.Text;

namespace Forecase
{
// Strings as the library takes and gives them: UTF-8, ending with a zero.
    internal static unsafe class Utf8
    {
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        internal static int MostBytes(string text) => text == null ? 0 : checked(3 * text.Length + 1);

        // Writes at `free`, which has room for MostBytes, and moves it on.
        internal static byte* Write(string text, ref byte* free)
        {
            if (text == null)
            {
                return null;
            }
            byte* start = free;
            for (int index = 0; index < text.Length; index++)
            {
                char letter = text[index];
                if (letter == 0 || letter > 127)
                {
                    free = start + WriteBeyondAscii(text, start);
                    break;
                }
                *free++ = (byte)letter;
            }
            *free++ = 0;
            return start;
        }

        // Writes into an array that is reused, and grows to twice the longest text so that it rarely makes garbage.
        internal static byte[] Write(string text, ref byte[] buffer)
        {
            if (buffer.Length < MostBytes(text))
            {
                buffer = new byte[2 * MostBytes(text)];
            }
            fixed (byte* start = buffer)
            {
                byte* free = start;
                return Write(text, ref free) == null ? null : buffer;
            }
        }

        private static int WriteBeyondAscii(string text, byte* start)
        {
            if (text.Contains('\0'))
            {
                throw new ArgumentException("A name or a path holds a zero character.");
            }
            fixed (char* letters = text)
            {
                return Strict.GetBytes(letters, text.Length, start, MostBytes(text));
            }
        }

        internal static byte[] Encode(string text, string parameter)
        {
            var bytes = new byte[MostBytes(text ?? throw new ArgumentNullException(parameter))];
            fixed (byte* start = bytes)
            {
                WriteBeyondAscii(text, start);
            }
            return bytes;
        }

        internal static string Decode(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return Strict.GetString(text, length);
        }
    }
}
