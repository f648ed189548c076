// The two ways of aiming, which are all that differs between the turrets.

import type { Forecast, Projectile } from "forecase";
import { angleOf, dot, minus, plus, type Vec } from "./geometry.js";

export const SHELL = { speed: 430, hitRadius: 21 } satisfies Projectile;

/** The angle that meets a player who holds their present velocity. */
export function linearLead(muzzle: Vec, position: Vec, velocity: Vec): number {
  const offset = minus(position, muzzle);
  const excess = SHELL.speed ** 2 - dot(velocity, velocity);
  const receding = dot(offset, velocity);
  const flightTime = (receding + Math.sqrt(receding ** 2 + excess * dot(offset, offset))) / excess;
  return angleOf(plus(offset, velocity, flightTime));
}

/** The angle that is likeliest to hit, by what has been learned. */
export function learnedLead(muzzle: Vec, forecast: Forecast): number {
  return angleOf(forecast.intercept(muzzle, SHELL)?.direction ?? minus(forecast.positionIn(0), muzzle));
}
