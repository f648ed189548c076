using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Forecase;

// The files that forecase-reference wrote to the current folder.
internal static class Reference
{
    internal static readonly Sighting[][] Frames =
        File.ReadLines("sightings.txt").Select(Parse).GroupBy(row => row.Time).Select(rows => rows.ToArray()).ToArray();

    private static Sighting Parse(string line)
    {
        var words = new Queue<string>(line.Split(' ').Select(word => word == "-" ? null : word));
        Func<double?> number = () =>
        {
            string word = words.Dequeue();
            return word == null ? (double?)null : BitConverter.Int64BitsToDouble(Convert.ToInt64(word, 16));
        };
        Func<Vec3?> point = () =>
        {
            double? x = number(), y = number(), z = number();
            return x == null ? (Vec3?)null : new Vec3(x.Value, y.Value, z.Value);
        };
        var row = new Sighting(number().Value, Convert.ToUInt64(words.Dequeue(), 16), point());
        row.Facing = point();
        row.Rival = point();
        row.Platform = point();
        row.Team = (uint?)number();
        row.Health = number();
        row.Armor = number();
        double? firing = number();
        row.Firing = firing == null ? (bool?)null : firing > 0;
        row.Weapon = words.Dequeue();
        row.Action = words.Dequeue();
        row.Context = words.Dequeue();
        row.Events = words.Dequeue();
        return row;
    }
}
