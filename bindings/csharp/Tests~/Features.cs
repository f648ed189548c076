using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Forecase;

// What the replay leaves out: the world, navmeshes, the rarer questions and settings, habits, and limits on memory.
internal static partial class Tests
{
    public static void AVelocityGivesALeadFromTheFirstSighting()
    {
        var tracker = new Tracker();
        tracker.Observe(new Sighting(0, 1, new Vec3()) { Velocity = new Vec3(100, 0) });
        Check.That(Math.Abs(ForecastOf(tracker).PositionIn(0.25).X - 25) < 8, "there is a lead");
    }

    public static void ForecastsFollowTheOriginAndWrapRound()
    {
        Tracker tracker = AfterAWalk();
        using (BackgroundTracker background = tracker.StartBackground())
        {
            Vec3 before = ForecastOf(tracker).PositionIn(0.5), offset = new Vec3(0, 0, 1000), corner = new Vec3(220, 0);
            tracker.ShiftOrigin(offset);
            tracker.SetWrap(new Vec3(), corner);
            Vec3 after = ForecastOf(tracker).PositionIn(0.5);
            Check.That(Math.Abs(after.Z - before.Z - 1000) + Math.Abs(after.X - before.X + 220) < 1e-6, "it has moved");

            background.ShiftOrigin(offset);
            background.SetWrap(new Vec3(), corner);
            Check.That(ForecastOf(background.Snapshot()).PositionIn(0.5).Equals(after), "the background agrees");
        }
    }

    public static void ADeclaredBehaviourIsNamedBeforeItsGoal()
    {
        string[] play = { "range(far)", "range(far);running", "range(near);running", "range(close);shooting" };
        var tracker = new Tracker();
        Check.Throws<ArgumentException>("`goal`", () => tracker.Declare("charge", ""));
        tracker.Declare("charge", play[3]);
        for (int tick = 0; tick < 7; tick++)
        {
            tracker.Observe(new Sighting(tick / 4.0, 1, new Vec3()) { Context = play[tick % 4] });
        }
        var guesses = new Guess[2];
        Check.That(tracker.GetDeclaredBehaviours(1, guesses) == 1 && guesses[0].Name == "charge", "it is named");
        using (BackgroundTracker background = tracker.StartBackground())
        {
            background.Flush();
            Check.That(background.GetDeclaredBehaviours(1, guesses) == 1, "the background agrees");
        }
    }

    public static void ANavmeshAnswersAndItsDoorsClose()
    {
        Navmesh navmesh = Corridor();
        var beyond = new Vec3(300, 9);
        Check.That(navmesh.PolygonCount == 2 && !navmesh.IsClear(new Vec3(), beyond), "the door starts closed");
        Check.That(Math.Abs(navmesh.NearestPoint(beyond).Value.X - 230) < 1, "the open ground ends at the door");
        navmesh.SetClosed(1, false);
        Check.That(navmesh.PolygonAt(beyond) == 1 && navmesh.IsClear(new Vec3(), beyond), "it opens");
        Check.That(navmesh.GetNeighbours(1, new int[4]) == 2, "an edge and a link lead back");

        Navmesh triangle = Navmesh.FromObj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", Up.Z);
        triangle.SetClosed(0, true);
        Check.That(triangle.PolygonAt(beyond) == null, "no polygon is open");
        Check.Throws<ArgumentException>("`up`", () => new Tracker().SetNavmesh(triangle));
        Check.Throws<ArgumentException>("`step`", () => new Navmesh(new NavmeshData { Step = -1 }));
    }

    public static void AClosedDoorShortensTheForecast()
    {
        Func<bool, double> reached = isClosed =>
        {
            var tracker = new Tracker();
            using (BackgroundTracker background = tracker.StartBackground())
            {
                tracker.SetNavmesh(Corridor());
                tracker.SetClosed(1, isClosed);
                background.SetNavmesh(Corridor());
                background.SetClosed(1, isClosed);
                for (int tick = 0; tick <= 40; tick++)
                {
                    var weaving = new Sighting(tick / 20.0, 1, new Vec3(5 * tick, 0, 10 * Math.Sin(tick / 5.0)));
                    tracker.Observe(weaving);
                    background.Observe(weaving);
                }
                Check.That(background.Snapshot().Checksum() == tracker.Checksum(), "the background agrees");
                background.SetNavmesh(null);
                background.SetClosed(1, isClosed);
                Check.Throws<ArgumentException>("no navmesh", background.Flush);
            }
            return ForecastOf(tracker).PositionIn(1).X;
        };
        Check.That(reached(true) < reached(false), "the door holds the player back");
    }

    public static void TheDistributionCanBeDrawn()
    {
        Forecast forecast = ForecastOf(AfterAWalk());
        Vec3 ahead = forecast.PositionIn(0.5);
        Check.That(Math.Abs(forecast.SteadyPosition(2.25, 0.25).X - ahead.X) < 2, "the steady position follows");
        Check.That(forecast.LogDensity(0.5, ahead) > forecast.LogDensity(0.5, new Vec3()), "the middle is denser");
        var paths = new Vec3[16, 2];
        forecast.Sample(0.5, 7, paths);
        double[] ends = Enumerable.Range(0, 16).Select(path => paths[path, 1].X).ToArray();
        Check.That(Math.Abs(ends.Average() - ahead.X) < 15 && ends.Distinct().Count() > 8, "samples lie round it");
        var cases = new Precedent[16];
        int count = forecast.GetCases(0.5, cases, paths);
        Check.That(count > 1 && cases.Take(count).All(past => past.Player == 1), "the cases are the player's");
    }

    public static void EverySettingReachesTheShot()
    {
        Forecast forecast = ForecastOf(AfterAWalk());
        Action<string, Projectile> refused = (name, projectile) =>
        {
            Check.Throws<ArgumentException>(name, () => forecast.TryIntercept(new Vec3(), projectile, out Shot _));
        };
        refused("`drag`", new Projectile(900) { Drag = -1 });
        refused("`thrust`", new Projectile(900) { Thrust = -1 });
        refused("`top_speed`", new Projectile(900) { TopSpeed = 1 });
        refused("`gravity_vector`", new Projectile(900) { GravityVector = new Vec3(double.NaN, 0) });
        refused("`range`", new Projectile(900) { Range = -1 });
        refused("`life`", new Projectile(900) { Life = -1 });
        refused("`blast_radius`", new Projectile(900) { BlastRadius = -1 });
        refused("`feet`", new Projectile(900) { Feet = -1 });

        var rocket = new Projectile(0, 2) { Thrust = 2000, BlastRadius = 120, Feet = 24 };
        Check.That(forecast.TryIntercept(new Vec3(0, 90, 300), rocket, out Shot shot), "there is a shot");
        Check.That(shot.IsAtFloor && shot.Damage > 0.3 && shot.Damage < shot.Chance, "it bursts at their feet");
    }

    public static void ASearchLeavesWhatAGuardSees()
    {
        Tracker tracker = AfterAWalk();
        var search = new Search();
        var places = new Whereabouts[Search.MaxCells];
        tracker.StartSearch(search, 1);
        tracker.StepSearch(search, 4, null, 0);
        Check.That(search.GetPlaces(50, places) > 1 && places[0].Position.X > 200, "the player has gone on");
        Vec3 first = places[0].Position;
        tracker.StepSearch(search, 4, new[] { new Sight { Position = first, Range = 100 } }, 1);
        search.GetPlaces(50, places);
        Check.That(Math.Abs(places[0].Position.X - first.X) + Math.Abs(places[0].Position.Z - first.Z) > 50, "it left");
        int cells = search.GetCells(places);
        Check.That(Math.Abs(places.Take(cells).Sum(cell => cell.Probability) - 1) < 1e-3, "the chances sum to one");
        Check.Throws<ArgumentException>("`cell`", () => search.MarkEmpty(cells));
        Check.Throws<ArgumentOutOfRangeException>("count", () => tracker.StepSearch(search, 4, new Sight[1], 2));
    }

    public static void AShadowPlaysWhatItWatchedWithoutGarbage()
    {
        var learned = new Shadow(new ShadowConfig { Capacity = 512 });
        learned.Watch(1);
        string[] names = { "throttle" };
        float[] values = { 0.5f };
        long before = 0;
        for (int frame = 0; frame < 300; frame++)
        {
            before = GC.GetAllocatedBytesForCurrentThread();
            var sighting = new Sighting(frame / 20.0, 1, new Vec3(frame / 5.0, 0, 0)) { Action = "run" };
            learned.Observe(sighting, names, values);
        }
        Check.That(GC.GetAllocatedBytesForCurrentThread() == before, "known names make no garbage");

        Shadow shadow = Shadow.FromBytes(learned.ToBytes());
        Check.That(shadow.IsReady && !shadow.TryPlay(2, out var none), "an unseen body has no controls");
        shadow.Steer(2, new Vec3(200, 0, 0));
        shadow.Observe(new Sighting(0, 2, new Vec3(100, 0, 0)));
        Check.That(shadow.TryPlay(2, out ShadowControls controls), "a seen one has");
        Check.That(controls.Action == "run" && Math.Abs(controls.Velocity.X - 4) < 0.4, "it runs as the player did");
        Check.That(controls.Source == ShadowSource.Situation && shadow.GetInput(2, "throttle") == 0.5f, "and steers");
        Check.Throws<ArgumentException>("skill", () => shadow.SetSkill(2, 3));
    }

    public static void HabitsAreLearnedWithoutGarbageAndSaved()
    {
        var learned = new Habits(new HabitsConfig { Capacity = 64 });
        ulong player = learned.PlayerNamed("Zoë");
        var found = new Habit[4];
        long before = 0;
        for (int round = 0; round < 20; round++)
        {
            before = GC.GetAllocatedBytesForCurrentThread();
            learned.Observe(player, "attack(sweep)", "roulé");
            learned.Observe(player, "attack(slam)", "jump");
            learned.GetGuesses(player, "attack(slam)", found);
            learned.GetHabits(player, found);
        }
        Check.That(GC.GetAllocatedBytesForCurrentThread() == before, "known names make no garbage");

        learned.Save("csharp-habits.model");
        Habits habits = Habits.FromBytes(Habits.Load("csharp-habits.model").ToBytes());
        Check.That(habits.GetHabits(player, found) == 2, "there are two habits");
        Check.That(found.Any(h => h.Given == "attack(slam)" && h.Action == "jump" && h.Total == 20), "one is to jump");
        Check.That(habits.TryPredict(player, "attack(sweep)", out Habit guess), "there is a guess");
        Check.That(guess.Action == "roulé" && guess.Count == 20 && guess.Chance > 0.7, "it is the habit");

        habits.Forget(player);
        Check.That(!habits.TryPredict(player, "attack(sweep)", out guess), "they are forgotten");
        habits.Seed("attack(sweep)", "block", 3, 4);
        Check.That(habits.GetGuesses(player, "attack(sweep)", found) > 0 && found[0].Action == "block", "seeds count");
        habits.Merge(learned);
        var players = new ulong[2];
        Check.That(habits.GetPlayers(players) == 1 && players[0] == new Tracker().PlayerNamed("Zoë"), "they are back");
        Check.Throws<ArgumentException>("`half_life`", () => habits.SetHalfLife(0));
        Check.Throws<ArgumentException>("`given`", () => habits.Observe(player, null, "jump"));
        Check.Throws<InvalidDataException>("tracker", () => Habits.Load("tracker.model"));
    }

    public static void AModelOverTheMemoryLimitOpensWithAHigherOne()
    {
        byte[] bytes = File.ReadAllBytes("tracker.model");
        Check.Throws<InsufficientMemoryException>("limit", () => Tracker.FromBytes(bytes, 1 << 20));
        Check.Throws<InsufficientMemoryException>("tracker.model", () => Tracker.Load("tracker.model", 1 << 20));
        Check.That(Tracker.Load("tracker.model", ulong.MaxValue).ToBytes().SequenceEqual(bytes), "it opens");
    }

    public static void TooManyPlayersAreRefused()
    {
        // Linux's RLIMIT_DATA. The address space would also count what the runtime has only reserved.
        const int Data = 2;
        var tracker = new Tracker();
        Sighting[] crowd = Enumerable.Range(0, 200000).Select(player => new Sighting(0, (ulong)player)).ToArray();
        var usual = new ulong[2];
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Check.That(getrlimit(Data, usual) == 0 && setrlimit(Data, new[] { 2UL << 30, usual[1] }) == 0, "it is limited");
        Check.Throws<InsufficientMemoryException>("200000 players", () => tracker.Observe(crowd, crowd.Length));
        Check.That(setrlimit(Data, usual) == 0 && tracker.Observe(crowd, 2) == 0, "the tracker carries on");
    }

    [DllImport("libc")]
    private static extern int getrlimit(int resource, [Out] ulong[] limits);

    [DllImport("libc")]
    private static extern int setrlimit(int resource, ulong[] limits);

    private static Forecast ForecastOf(Tracker tracker)
    {
        var forecast = new Forecast();
        Check.That(tracker.TryGetForecast(1, forecast), "there is a forecast");
        return forecast;
    }

    // Two stretches along x, which meet at x = 230. The second is closed, and has a link back to the first.
    private static Navmesh Corridor()
    {
        var data = new NavmeshData { Indices = new[] { 0, 1, 3, 2, 2, 3, 5, 4 }, Sizes = new[] { 4, 4 } };
        double[] ends = { -50, 230, 600 };
        data.Vertices = ends.SelectMany(x => new[] { new Vec3(x, 0, -30), new Vec3(x, 0, 30) }).ToArray();
        data.Links = new[] { new NavmeshLink { Start = new Vec3(500, 0) } };
        data.Closed = new[] { 1 };
        return new Navmesh(data);
    }
}
