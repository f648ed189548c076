using Forecase;
using UnityEngine;
using UnityEngine.AI;

// bindings/check puts the snippets of docs/integration/csharp.md in place of the comment below, and compiles them.
public abstract class Guide
{
    public void Run(ulong playerId, Transform player, Transform muzzle, Transform door)
    {
        // SNIPPETS
    }

    protected abstract void Fire(Vector3 direction);

    protected abstract void Say(string line);
}
