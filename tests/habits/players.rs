//! Scripted players who face a boss.

use forecase::habits::Habits;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const PLAYER: u64 = 1;
pub const ATTACKS: [&str; 4] = ["attack(sweep)", "attack(slam)", "attack(thrust)", "attack(roar)"];
pub const ACTIONS: [&str; 5] = ["roll_left", "roll_right", "jump", "block", "parry"];
const IRRELEVANT: [&[&str]; 3] = [
    &["range(close)", "range(middle)", "range(far)"],
    &["health(low)", "health(high)"],
    &["side(left)", "side(right)"],
];

pub struct Event {
    pub attack: usize,
    /// The attack and three irrelevant literals.
    pub given: String,
    pub action: usize,
}

pub struct Scripted {
    random: Pcg32,
    /// The usual answer to each attack.
    pub usual: Vec<usize>,
    actions: usize,
    /// How often they give it. Otherwise they pick one of the others.
    pub strength: f64,
    /// Whether the attack is written first. Otherwise the literals are shuffled.
    is_attack_first: bool,
}

impl Scripted {
    /// A player with an 80% habit for each attack, all different as far as the actions allow.
    pub fn habitual(seed: u64, attacks: usize, actions: usize) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut order: Vec<usize> = (0..actions).collect();
        order.shuffle(&mut random);
        Self {
            random,
            usual: order.into_iter().cycle().take(attacks).collect(),
            actions,
            strength: 0.8,
            is_attack_first: false,
        }
    }

    /// As `habitual`, but each habit is drawn by itself, so two attacks may share one.
    pub fn independent(seed: u64, attacks: usize, actions: usize) -> Self {
        let mut player = Self::habitual(seed, attacks, actions);
        player.usual.fill_with(|| player.random.random_range(0..actions));
        player
    }

    pub fn random(seed: u64, attacks: usize, actions: usize) -> Self {
        Self { strength: 1.0 / actions as f64, ..Self::habitual(seed, attacks, actions) }
    }

    pub fn attack_first(self, is_attack_first: bool) -> Self {
        Self { is_attack_first, ..self }
    }

    pub fn event(&mut self) -> Event {
        let attack = self.random.random_range(0..self.usual.len());
        let mut literals = IRRELEVANT.map(|values| values[self.random.random_range(0..values.len())]).to_vec();
        literals.insert(0, ATTACKS[attack]);
        literals[usize::from(self.is_attack_first)..].shuffle(&mut self.random);
        let slip = if self.random.random_bool(self.strength) { 0 } else { self.random.random_range(1..self.actions) };
        Event { attack, given: literals.join(";"), action: (self.usual[attack] + slip) % self.actions }
    }

    /// Plays until one more sweep has been answered.
    pub fn play_to_sweep(&mut self, habits: &mut Habits) {
        std::iter::repeat_with(|| self.event())
            .inspect(|event| event.teach(habits, PLAYER))
            .find(|event| event.attack == 0);
    }

    pub fn play(&mut self, habits: &mut Habits, player: u64, events: usize) {
        (0..events).for_each(|_| self.event().teach(habits, player));
    }
}

impl Event {
    pub fn teach(&self, habits: &mut Habits, player: u64) {
        habits.observe(player, &self.given, ACTIONS[self.action]).unwrap();
    }
}

/// The player's habits as `given -> action`, in alphabetical order.
pub fn listed(habits: &mut Habits, player: u64) -> Vec<String> {
    let mut list: Vec<_> = habits.list(player).map(|habit| format!("{} -> {}", habit.given, habit.action)).collect();
    list.sort();
    list
}

pub fn guess(habits: &mut Habits, given: &str) -> (String, f64) {
    habits.predict(PLAYER, given).unwrap().map(|guess| (guess.action.to_owned(), guess.chance)).unwrap()
}
