using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Forecase
{
// What the functions in NativeMethods.cs need. Every struct is blittable, so that calls copy nothing and make no garbage.
    internal static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        // These link the library statically.
        private const string Library = "__Internal";
#else
        private const string Library = "forecase_c";
#endif

        internal enum Status
        {
            Ok = 0,
            NoForecast = 1,
            InvalidArgument = -1,
            SystemError = -2,
            BadModel = -3,
            OutOfMemory = -5,
            TooLarge = -6,
        }

        // Throws for an error, and otherwise says whether there was an answer.
        internal static bool Answered(this Status status)
        {
            if (status >= 0)
            {
                return status == Status.Ok;
            }
            string message = Utf8.Decode(forecase_last_error());
            switch (status)
            {
                case Status.InvalidArgument:
                    throw new ArgumentException(message);
                case Status.SystemError:
                    throw new IOException(message);
                case Status.BadModel:
                    throw new InvalidDataException(message);
                case Status.OutOfMemory:
                case Status.TooLarge:
                    throw new InsufficientMemoryException(message);
                default:
                    throw new InvalidOperationException(message);
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Bytes
        {
            public IntPtr Data;
            public UIntPtr Size;

            // Copies the bytes, and frees them.
            internal byte[] Take()
            {
                try
                {
                    var bytes = new byte[(long)Size];
                    Marshal.Copy(Data, bytes, 0, bytes.Length);
                    return bytes;
                }
                finally
                {
                    forecase_bytes_free(this);
                }
            }
        }

        // The library's own default is z.
        internal static Up OrY(this Up up) => up == Up.Default ? Up.Y : up;

        internal static UIntPtr Length(Array array, string name) =>
        (UIntPtr)(array ?? throw new ArgumentNullException(name)).Length;
    }
}
