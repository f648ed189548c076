using System;
using System.Reflection;

internal static class Check
{
    internal static void That(bool holds, string promise)
    {
        if (!holds)
        {
            throw new InvalidOperationException("It is not so that " + promise);
        }
    }

    internal static void Throws<T>(string word, Action call)
    where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            That(error.Message.Contains(word), $"\"{error.Message}\" names {word}");
            return;
        }
        That(false, $"{word} is refused");
    }
}

// Run in the folder that forecase-reference wrote: runs every test, or the named job for bindings/measure.
internal static class Program
{
    private static void Main(string[] arguments)
    {
        if (arguments.Length > 0)
        {
            Jobs.Run(arguments[0]);
            return;
        }
        foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            test.Invoke(null, null);
            Console.WriteLine("ok " + test.Name);
        }
    }
}
