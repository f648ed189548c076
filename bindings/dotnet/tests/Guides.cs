using System;
using System.Numerics;
using Forecase;

// Runs the classes in docs/integration/dotnet.md, against a player who walks along x at 5 units a second.
internal static partial class Tests
{
    public static void TheGuidesGunnerLeadsItsTarget()
    {
        using var gunner = new Gunner();
        Vector3? aim = null;
        for (int tick = 0; tick <= 120; tick++)
        {
            aim = gunner.Aim(tick / 60.0, new Vector3(tick / 12f, 0, 0), new Vector3(15, 0, 20));
        }
        Check.That(Vector3.Distance(aim.Value, -Vector3.UnitZ) < 0.05, "the shot meets the player at x = 15");
    }

    public static void TheGuidesGodotTurretLeadsItsTarget()
    {
        var turret = new Turret { Player = new Godot.Node3D(), GlobalPosition = new Godot.Vector3(15, 0, 20) };
        for (int tick = 0; tick <= 120; tick++)
        {
            turret.Player.GlobalPosition = new Godot.Vector3(tick / 12f, 0, 0);
            turret._PhysicsProcess(1 / 60.0);
        }
        Check.That(Math.Abs(turret.LookedAt.X - 15) < 1, "the shot meets the player at x = 15");
    }

    public static void FlatVectorsConvertBothWays()
    {
        Vec3 point = new Vector2(1, 2);
        Check.That((Vector2)point == new Vector2(1, 2) && point.Z == 0, ".NET's comes back");
        Check.That(new Godot.Vector2(1, 2).ToVec3().ToVector2() == new Godot.Vector2(1, 2), "Godot's comes back");
    }
}
