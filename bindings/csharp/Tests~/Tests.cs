using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Forecase;

internal static partial class Tests
{
    internal static readonly TrackerConfig ZUp = new TrackerConfig { Up = Up.Z };

    public static void AnswersAreRustsAcrossASaveAndALoad()
    {
        string[] expected = File.ReadAllLines("answers.txt");
        var tracker = new Tracker(ZUp);
        var questions = new Questions();
        int line = 0;
        foreach (Sighting[] frame in Reference.Frames)
        {
            if (frame == Reference.Frames[Reference.Frames.Length / 2])
            {
                tracker.Save("csharp-mi-temps-é.model");
                tracker = Tracker.FromBytes(Tracker.Load("csharp-mi-temps-é.model").ToBytes());
            }
            tracker.Observe(frame, frame.Length);
            foreach (Sighting row in frame)
            {
                questions.Ask(tracker, row);
                Check.That(questions.ToString() == expected[line], $"row {line}\n{questions}\nis\n{expected[line]}");
                line++;
            }
        }
        Check.That(line == expected.Length, "every row was compared");
        Check.That(tracker.ToBytes().SequenceEqual(File.ReadAllBytes("tracker.model")), "the model is Rust's");
    }

    public static void TheBackgroundTrackerLearnsTheSame()
    {
        using (BackgroundTracker background = new Tracker(ZUp).StartBackground(1 << 17))
        {
            Array.ForEach(Reference.Frames, frame => background.Observe(frame, frame.Length));
            Tracker tracker = background.Snapshot();
            Check.That(tracker.ToBytes().SequenceEqual(File.ReadAllBytes("tracker.model")), "the model is Rust's");
            Check.That(background.GetCounts().Observed == (ulong)Reference.Frames.Sum(f => f.Length), "all count");

            ulong player = Reference.Frames.Last()[0].Player;
            Guess[] direct = new Guess[8], posted = new Guess[8];
            Check.That(tracker.GetNextActions(player, direct) == background.GetNextActions(player, posted), "as many");
            Check.That(direct[0].Name != null && direct.SequenceEqual(posted), "the next actions are the same");
            Check.That(tracker.GetBehaviours(player, direct) == background.GetBehaviours(player, posted), "as many");
            Check.That(direct.SequenceEqual(posted), "the behaviours are the same");
            Check.That(tracker.GetActions(player, 0.25, direct) == background.GetActions(player, posted), "as many");
            Check.That(direct.SequenceEqual(posted), "the actions are the same");
            Check.That(background.TryGetForecast(player, new Forecast()), "the player has a forecast");
            background.Leave(player);
            background.Flush();
            Check.That(!background.TryGetForecast(player, new Forecast()), "the player has left");
        }
    }

    public static void FramesMakeNoGarbage()
    {
        var questions = new Questions();
        Func<long> garbageOfAMatch = () =>
        {
            var tracker = new Tracker(ZUp);
            tracker.Observe(new[] { new Sighting(-9, 0) { Events = new string(';', 200) } }, 1);
            long before = GC.GetAllocatedBytesForCurrentThread();
            foreach (Sighting[] frame in Reference.Frames)
            {
                tracker.Observe(frame, frame.Length - 1);
                tracker.Observe(frame[frame.Length - 1]);
                questions.Ask(tracker, frame[0]);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        };
        // The first match turns each name into a string.
        garbageOfAMatch();
        Check.That(garbageOfAMatch() == 0, "a match makes no garbage");

        long start = GC.GetAllocatedBytesForCurrentThread();
        questions.ToString();
        Check.That(GC.GetAllocatedBytesForCurrentThread() > start, "the runtime counts garbage");
    }

    public static void ALobArchesAlongYByDefault()
    {
        var forecast = new Forecast();
        AfterAWalk().TryGetForecast(1, forecast);
        var paths = new Vec3[1, 3];
        var lob = new Projectile(600) { Gravity = 800, HighArc = true };
        Check.That(forecast.GetShots(new Vec3(), lob, new Shot[1], paths) == 1, "there is a shot");
        Check.That(paths[0, 1].Y > 100 && Math.Abs(paths[0, 1].Z) < 1, "y is up");
        Check.That(!forecast.TryIntercept(new Vec3(), new Projectile(1), out Shot _), "a slow shot is out of reach");

        var places = new Whereabouts[Forecast.MaxCandidates];
        Check.That(forecast.GetWhereabouts(2.5, places) > 0 && Math.Abs(places[0].Position.X - 250) < 10, "x is 250");
        Check.That(forecast.Time == 2 && forecast.ChanceIn(0.5, new Vec3(250, 0), 40) > 0.5, "that is likely");
        Check.That(forecast.TryVeto(0) && !forecast.TryVeto(uint.MaxValue), "some route must stay");
    }

    public static void PlayersAndMatchesEnd()
    {
        Tracker walked = AfterAWalk();
        Action<Tracker>[] endings = { t => t.Leave(1), t => t.Forget(1), t => t.EndMatch(), t => t.ChangeLevel("b") };
        foreach (Action<Tracker> end in endings)
        {
            Tracker copy = walked.Clone();
            Check.That(copy.Checksum() == walked.Checksum() && copy.TryGetForecast(1, new Forecast()), "it is a copy");
            copy.Merge(copy);
            copy.SetFrozen(true);
            end(copy);
            Check.That(!copy.TryGetForecast(1, new Forecast()), "the track has ended");
        }
        Check.That(walked.PlayerNamed("Zoë") == new Tracker().PlayerNamed("Zoë"), "a name keeps its number");
    }

    public static void TurnBasedPlayNeedsNoPosition()
    {
        var tracker = new Tracker();
        var guesses = new Guess[1];
        string[] cycle = { "rock", "paper", "scissors" };
        for (int turn = 0; turn < 60; turn++)
        {
            tracker.Observe(new Sighting(turn, 1) { Action = cycle[turn % 3] });
        }
        Check.That(tracker.GetActionsInSteps(1, 2, guesses) == 1 && guesses[0].Name == "paper", "paper follows rock");
        Check.That(tracker.GetNextActions(1, guesses) == 1 && guesses[0].StartsIn > 0, "the next has a start");
        string[] many = Enumerable.Range(0, 500).Select(number => "move " + number).Append("scissors").ToArray();
        Check.That(tracker.GetActionsInSteps(1, 2, guesses, many) == 1 && guesses[0].Name == "scissors", "it is legal");
        Check.That(tracker.GetNextActions(1, guesses, new string[0]) == 0, "an empty mask leaves nothing");
        Check.Throws<ArgumentException>("`legal`", () => tracker.GetActions(1, 1, guesses, new string[1]));
    }

    public static void ThreadsTakeTurns()
    {
        var tracker = new Tracker();
        Parallel.For(0, 4, player =>
        {
            var forecast = new Forecast();
            for (int tick = 0; tick < 500; tick++)
            {
                tracker.Observe(new Sighting(tick / 20.0, (ulong)player, new Vec3(tick, player)));
                Check.That(tracker.TryGetForecast((ulong)player, forecast) && forecast.Time == tick / 20.0,
                           "it is new");
            }
        });
    }

    public static void BadArgumentsThrowTheUsualExceptions()
    {
        Tracker tracker = AfterAWalk();
        var forecast = new Forecast();
        ulong checksum = tracker.Checksum();
        Check.Throws<ArgumentException>("`horizon`", () => new Tracker(new TrackerConfig { Horizon = -1 }));
        Check.Throws<ArgumentException>("`up`", () => new Tracker(new TrackerConfig { Up = (Up)9 }));
        Check.Throws<ArgumentException>("`position`",
                                        () => tracker.Observe(new Sighting(9, 1, new Vec3(double.NaN, 0))));
        Check.Throws<ArgumentException>("zero", () => tracker.Observe(new Sighting(9, 1) { Action = "a\0b" }));
        Check.Throws<ArgumentNullException>("sightings", () => tracker.Observe(null, 0));
        Check.Throws<ArgumentOutOfRangeException>("count", () => tracker.Observe(new Sighting[1], 2));
        Check.That(!tracker.Observe(new Sighting(1, 1)) && tracker.Checksum() == checksum, "nothing has changed");

        Check.Throws<InvalidOperationException>("empty", () => forecast.PositionIn(1));
        Check.Throws<ArgumentNullException>("forecast", () => tracker.TryGetForecast(1, null));
        tracker.TryGetForecast(1, forecast);
        Check.Throws<ArgumentException>("`speed`",
                                        () => forecast.TryIntercept(new Vec3(), new Projectile(), out Shot _));
        Check.Throws<ArgumentException>("paths", () => forecast.GetRoutes(1, new double[4], new Vec3[3, 2]));

        Check.Throws<IOException>("absent.model", () => Tracker.Load("absent.model"));
        Check.Throws<ArgumentNullException>("path", () => tracker.Save(null));
        Check.Throws<InvalidDataException>("truncated", () => Tracker.FromBytes(tracker.ToBytes().Take(99).ToArray()));
        tracker.Dispose();
        tracker.Dispose();
        Check.Throws<ObjectDisposedException>("", () => tracker.EndMatch());
        Check.That(forecast.Time == 2, "a forecast outlives its tracker");
    }

    // Player 1 has walked along x at 100 units a second, up to x = 200.
    private static Tracker AfterAWalk()
    {
        var tracker = new Tracker();
        for (int tick = 0; tick <= 40; tick++)
        {
            tracker.Observe(new Sighting(tick / 20.0, 1, new Vec3(5 * tick, 0)));
        }
        return tracker;
    }
}
