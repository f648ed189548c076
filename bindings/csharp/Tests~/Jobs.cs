using System;
using System.Collections.Generic;
using System.Linq;
using Forecase;

// Runs one job, in the way that bindings/timing/tables.py describes.
internal static class Jobs
{
    private const int Repeats = 20000, Samplings = 1000, SearchSteps = 600;

    private static readonly Forecast Forecast = new Forecast();

    internal static void Run(string name)
    {
        Tracker tracker = Load();
        Sighting last = Reference.Frames.Last().Last();
        var muzzle = new Vec3(last.Position.Value.X + 300, last.Position.Value.Y + 200, last.Position.Value.Z + 10);
        var rocket = new Projectile(900, Questions.HitRadius);
        var probabilities = new double[Forecast.MaxCandidates];
        var paths = new Vec3[Forecast.MaxCandidates, 2];
        var samples = new Vec3[20, 12];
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
        jobs["sample"] = () => Repeat(Samplings, () => latest().Sample(Questions.Ahead, 0, samples));
        jobs["search"] = () => Hunt(tracker, last, new Sight { Position = muzzle, Range = 200 });
        jobs["habits"] = LearnHabits;
        jobs["shadow"] = () => PlayShadow(Reference.Frames);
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

    private static int Hunt(Tracker tracker, Sighting last, Sight guard)
    {
        var search = new Search();
        Sight[] sights = { guard };
        tracker.StartSearch(search, last.Player);
        for (int step = 0; step < SearchSteps; step++)
        {
            tracker.StepSearch(search, last.Time + step / 60.0, sights, 1);
        }
        search.GetPlaces(200, new Whereabouts[3]);
        return SearchSteps;
    }

    private static int LearnHabits()
    {
        string[] given = { "attack(sweep);range(close)", "attack(slam);range(close)", "attack(sweep);range(far)" };
        string[] answers = { "roll", "block" };
        var habits = new Habits();
        for (int at = 0; at < Repeats; at++)
        {
            habits.TryPredict(1, given[at % 3], out Habit _);
            habits.Observe(1, given[at % 3], answers[at % 2]);
        }
        return Repeats;
    }

    // Learns from the first row's player, and plays the second's body.
    private static int PlayShadow(Sighting[][] frames)
    {
        var shadow = new Shadow(new ShadowConfig { Up = Up.Z });
        IEnumerable<Sighting> rows = frames.SelectMany(frame => frame);
        ulong body = rows.ElementAt(1).Player;
        shadow.Watch(rows.First().Player);
        foreach (Sighting row in rows)
        {
            shadow.Observe(row);
            if (row.Player == body)
            {
                shadow.TryPlay(body, out ShadowControls _);
            }
        }
        return frames.Sum(frame => frame.Length);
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
