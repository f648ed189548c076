using System;
using System.Diagnostics;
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

// Run in the folder that forecase-reference wrote: runs every test, or with --time, times a tick.
internal static class Program
{
    private const int Replays = 7;

    private static void Main(string[] arguments)
    {
        if (arguments.Contains("--time"))
        {
            Console.WriteLine((long)Enumerable.Range(0, Replays)
                              .Min(
                                  _ => TimePerTick()));
            return;
        }
        foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            test.Invoke(null, null);
            Console.WriteLine("ok " + test.Name);
        }
    }

    private static double TimePerTick()
    {
        Sighting[][] frames = Reference.Frames;
        using (var tracker = new Tracker(Tests.ZUp)) using (var forecast = new Forecast())
            {
                var watch = Stopwatch.StartNew();
                foreach (Sighting[] frame in frames)
                {
                    tracker.Observe(frame, frame.Length);
                    for (int row = 0; row < frame.Length; row++)
                    {
                        tracker.TryGetForecast(frame[row].Player, forecast);
                        forecast.PositionIn(Questions.Ahead);
                    }
                }
                return watch.Elapsed.TotalMilliseconds * 1e6 / frames.Sum(frame => frame.Length);
            }
    }
}
