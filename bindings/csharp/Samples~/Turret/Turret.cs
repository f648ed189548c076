using Forecase;
using UnityEngine;

// Turns towards the best shot at the player that no wall blocks.
public sealed class Turret : MonoBehaviour
{
    private const ulong PlayerId = 1;

    public Transform Player = null;
    public LayerMask Walls = default(LayerMask);

    private readonly Projectile shell = new Projectile(speed: 20, hitRadius: 1) { Gravity = 9.81 };
    private readonly Shot[] shots = new Shot[Forecast.MaxCandidates];
    private readonly Vec3[,] paths = new Vec3[Forecast.MaxCandidates, 6];
    private Tracker tracker;
    private Forecast forecast;

    private void Awake()
    {
        tracker = new Tracker();
        forecast = new Forecast();
    }

    private void FixedUpdate()
    {
        tracker.Observe(new Sighting(Time.timeAsDouble, PlayerId, Player.position) { Facing = Player.forward });
        int count =
            tracker.TryGetForecast(PlayerId, forecast) ? forecast.GetShots(transform.position, shell, shots, paths) : 0;
        for (int shot = 0; shot < count; shot++)
        {
            if (IsClear(shot))
            {
                transform.forward = shots[shot].Direction;
                break;
            }
        }
    }

    private bool IsClear(int shot)
    {
        for (int point = 1; point < paths.GetLength(1); point++)
        {
            if (Physics.Linecast(paths[shot, point - 1], paths[shot, point], Walls))
            {
                return false;
            }
        }
        return true;
    }

    private void OnDrawGizmos()
    {
        if (tracker != null && tracker.TryGetForecast(PlayerId, forecast))
        {
            ForecastGizmos.Draw(forecast);
        }
    }

    private void OnDestroy()
    {
        forecast.Dispose();
        tracker.Dispose();
    }
}
