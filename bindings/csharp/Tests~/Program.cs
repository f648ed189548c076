using System;
using System.Linq;
using System.Reflection;
using Forecase;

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

// Run in the folder that forecase-reference wrote: runs every test, or the job `track` for bindings/measure.
internal static class Program
{
    private static void Main(string[] arguments)
    {
        if (arguments.Contains("track"))
        {
            // The first pass compiles the calls.
            Track(Reference.Frames.Take(100).ToArray());
            Wait(0);
            Wait(Track(Reference.Frames));
            return;
        }
        foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            test.Invoke(null, null);
            Console.WriteLine("ok " + test.Name);
        }
    }

    private static void Wait(int count)
    {
        Console.WriteLine(count);
        Console.ReadLine();
    }

    private static int Track(Sighting[][] frames)
    {
        var tracker = new Tracker(Tests.ZUp);
        var forecast = new Forecast();
        foreach (Sighting[] frame in frames)
        {
            tracker.Observe(frame, frame.Length);
            for (int row = 0; row < frame.Length; row++)
            {
                tracker.TryGetForecast(frame[row].Player, forecast);
                forecast.PositionIn(Questions.Ahead);
            }
        }
        return frames.Sum(frame => frame.Length);
    }
}
