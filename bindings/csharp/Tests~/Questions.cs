using System;
using System.Linq;
using Forecase;

// Asks what forecase-reference asks of each row, without garbage until the answers are turned into text.
internal sealed class Questions
{
    internal const double Ahead = 0.5;
    private const double HitRadius = 40;

    private readonly Forecast forecast = new Forecast();
    private readonly double[] probabilities = new double[Forecast.MaxCandidates];
    private readonly Vec3[,] paths = new Vec3[Forecast.MaxCandidates, 3];
    private readonly Shot[] shots = new Shot[Forecast.MaxCandidates];
    private readonly Guess[][] guesses = { new Guess[1], new Guess[1], new Guess[1] };
    private Vec3 position, aim;
    private double radius;
    private Shot shot;
    private bool hasShot;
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
        guesses[0][0] = guesses[1][0] = guesses[2][0] = default(Guess);
        tracker.GetBehaviours(row.Player, guesses[0]);
        tracker.GetActions(row.Player, Ahead, guesses[1]);
        tracker.GetNextActions(row.Player, guesses[2]);
    }

    public override string ToString()
    {
        string fired = $"{Words(shot.Direction)} {Words(shot.Target)} {Word(shot.FlightTime)} {Word(shot.Chance)}";
        string guessed = string.Join(" ", guesses.Select(ranked => Words(ranked[0])));
        return string.Join(" ", Words(position), Word(radius), Words(aim), hasShot ? fired : "- - - - - - - -",
                           Word(probabilities[route]), Words(paths[route, 2]), guessed);
    }

    private static string Word(double number) => BitConverter.DoubleToInt64Bits(number).ToString("x16");

    private static string Words(Vec3 point) => $"{Word(point.X)} {Word(point.Y)} {Word(point.Z)}";

    private static string Words(Guess guess) => guess.Name == null ? "- -" : $"{guess.Name} {Word(guess.Probability)}";
}
