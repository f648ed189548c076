using System;
using System.Collections.Generic;
using System.Linq;
using Forecase;

// Runs one job, in the way that bindings/timing/tables.py describes.
internal static class Jobs
{
    private const int Repeats = 20000;

    private static readonly Forecast Forecast = new Forecast();

    internal static void Run(string name)
    {
        Tracker tracker = Load();
        Sighting last = Reference.Frames.Last().Last();
        var muzzle = new Vec3(last.Position.Value.X + 300, last.Position.Value.Y + 200, last.Position.Value.Z + 10);
        var rocket = new Projectile(900, Questions.HitRadius);
        var probabilities = new double[Forecast.MaxCandidates];
        var paths = new Vec3[Forecast.MaxCandidates, 2];
        var guesses = new Guess[8];
        Func<Forecast> latest = () => tracker.TryGetForecast(last.Player, Forecast) ? Forecast : null;

        var jobs = new Dictionary<string, Func<int>>();
        jobs["track"] = () => Track(Reference.Frames);
        jobs["position"] = () => Repeat(Repeats, () => latest().PositionIn(Questions.Ahead));
        jobs["aim"] = () => Repeat(Repeats, () => latest().AimIn(Questions.Ahead, Questions.HitRadius));
        jobs["intercept"] = () => Repeat(Repeats, () => latest().TryIntercept(muzzle, rocket, out Shot _));
        jobs["routes"] = () => Repeat(Repeats, () => latest().GetRoutes(Questions.Ahead, probabilities, paths));
        jobs["goals"] = () => Repeat(Repeats, () => tracker.GetBehaviours(last.Player, guesses));
        jobs["actions"] = () => Repeat(Repeats, () => tracker.GetActions(last.Player, Questions.Ahead, guesses));
        jobs["save"] = () => Repeat(1, () => tracker.Save("saved.model"));
        jobs["load"] = () => Repeat(1, () => Load());
        jobs["merge"] = () => Repeat(1, Merge);

        // The first pass compiles the calls.
        (name == "track" ? () => Track(Reference.Frames.Take(100).ToArray()) : jobs[name])();
        Wait(0);
        Wait(jobs[name]());
    }

    private static Tracker Load() => Tracker.Load("tracker.model");

    private static void Merge()
    {
        Tracker merged = Load();
        merged.Merge(Load());
        merged.Save("saved.model");
    }

    private static void Wait(int count)
    {
        Console.WriteLine(count);
        Console.ReadLine();
    }

    private static int Repeat(int count, Action work)
    {
        for (int run = 0; run < count; run++)
        {
            work();
        }
        return count;
    }

    private static int Track(Sighting[][] frames)
    {
        var tracker = new Tracker(Tests.ZUp);
        foreach (Sighting[] frame in frames)
        {
            tracker.Observe(frame, frame.Length);
            for (int row = 0; row < frame.Length; row++)
            {
                tracker.TryGetForecast(frame[row].Player, Forecast);
                Forecast.PositionIn(Questions.Ahead);
            }
        }
        return frames.Sum(frame => frame.Length);
    }
}
