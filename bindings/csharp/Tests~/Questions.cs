using System;
using System.Linq;
using Forecase;

// Asks what forecase-reference asks of each row, without garbage until the answers are turned into text.
internal sealed class Questions
{
    internal const double Ahead = 0.5;
    internal const double HitRadius = 40;
    private static readonly string[] Legal = { "west", "tiré" };

    private readonly Forecast forecast = new Forecast();
    private readonly double[] probabilities = new double[Forecast.MaxCandidates];
    private readonly Vec3[,] paths = new Vec3[Forecast.MaxCandidates, 3];
    private readonly Shot[] shots = new Shot[Forecast.MaxCandidates];
    private readonly Guess[][] guesses = Enumerable.Range(0, 6).Select(_ => new Guess[1]).ToArray();
    private Vec3 position, aim;
    private double radius;
    private Shot shot;
    private Destination destination;
    private bool hasShot, hasDestination;
    private int route;

    internal void Ask(Tracker tracker, Sighting row)
    {
        Check.That(tracker.TryGetForecast(row.Player, forecast), "there is a forecast");
        position = forecast.PositionIn(Ahead);
        radius = forecast.RadiusIn(Ahead, 0.9);
        aim = forecast.AimIn(Ahead, HitRadius);
        var muzzle = new Vec3(row.Position.Value.X + 300, row.Position.Value.Y + 200, row.Position.Value.Z + 10);
        var projectile = new Projectile(900, HitRadius) { Gravity = 100, WindUp = 0.125, Skill = 0.75, Seed = 3 };
        projectile.Inherit = new Vec3(10, 20);
        hasShot = forecast.TryIntercept(muzzle, projectile, out shot);
        int count = forecast.GetShots(muzzle, projectile, shots, paths);
        Check.That(hasShot ? shots[0].Chance == shot.Chance : count == 0, "the first candidate is the best shot");
        route = forecast.GetRoutes(Ahead, probabilities, paths) - 1;
        foreach (Guess[] ranked in guesses)
        {
            ranked[0] = default(Guess);
        }
        tracker.GetBehaviours(row.Player, guesses[0]);
        tracker.GetActions(row.Player, Ahead, guesses[1]);
        tracker.GetNextActions(row.Player, guesses[2]);
        tracker.GetActions(row.Player, Ahead, guesses[3], Legal);
        tracker.GetActionsInSteps(row.Player, 2, guesses[4], Legal);
        tracker.GetNextActions(row.Player, guesses[5], Legal);
        hasDestination = tracker.TryGetDestination(row.Player, out destination);
    }

    public override string ToString()
    {
        string fired = $"{Words(shot.Direction)} {Words(shot.Target)} {Word(shot.FlightTime)} {Word(shot.Chance)}";
        string guessed = string.Join(" ", guesses.Select(ranked => Words(ranked[0])));
        string heading = hasDestination ? $"{Words(destination.Position)} {Word(destination.Probability)}" : "- - - -";
        return string.Join(" ", Words(position), Word(radius), Words(aim), hasShot ? fired : "- - - - - - - -",
                           Word(probabilities[route]), Words(paths[route, 2]), guessed, heading);
    }

    private static string Word(double number) => BitConverter.DoubleToInt64Bits(number).ToString("x16");

    private static string Words(Vec3 point) => $"{Word(point.X)} {Word(point.Y)} {Word(point.Z)}";

    private static string Words(Guess guess) => guess.Name == null ? "- -" : $"{guess.Name} {Word(guess.Probability)}";
}
