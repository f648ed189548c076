//! Names for weapons and items, which a demo knows only by their models.

/// The stem of the model in a player's hand, the folder of the model on the floor, and the name.
const WEAPONS: [(&str, &str, &str); 11] = [
    ("w_blaster", "g_blast", "blaster"),
    ("w_shotgun", "g_shotg", "shotgun"),
    ("w_sshotgun", "g_shotg2", "super_shotgun"),
    ("w_machinegun", "g_machn", "machinegun"),
    ("w_chaingun", "g_chain", "chaingun"),
    ("a_grenades", "g_grenade", "grenades"),
    ("w_glauncher", "g_launch", "grenade_launcher"),
    ("w_rlauncher", "g_rocket", "rocket_launcher"),
    ("w_hyperblaster", "g_hyperb", "hyperblaster"),
    ("w_railgun", "g_rail", "railgun"),
    ("w_bfg", "g_bfg", "bfg"),
];

/// The weapon that a file such as `w_railgun.md2` shows. A mod's own weapon keeps its file's name.
pub(super) fn weapon(file: &str) -> String {
    let stem = file.trim_end_matches(".md2");
    WEAPONS.iter().find(|(held, ..)| *held == stem).map_or(stem.trim_start_matches("w_"), |(.., name)| name).to_owned()
}

/// The item that a model's path shows, if it can be picked up.
pub(super) fn item(path: &str) -> Option<String> {
    let parts: Vec<&str> = path.split('/').collect();
    let name = match parts[..] {
        ["models", "weapons", folder, _] => match WEAPONS.iter().find(|(_, lying, _)| *lying == folder) {
            Some((.., name)) => name,
            None => folder.strip_prefix("g_")?,
        },
        ["models", "items", "ammo", kind, _, ..] => return Some(format!("ammo_{kind}")),
        ["models", "items", "armor", "shard", _] => "armor_shard",
        ["models", "items", "armor", "screen" | "shield", _] => return Some(format!("power_{}", parts[3])),
        ["models", "items", "armor", kind, _] => return Some(format!("{kind}_armor")),
        ["models", "items", "healing", "stimpack", _] => "health_2",
        ["models", "items", "healing", "medium", _] => "health_10",
        ["models", "items", "healing", "large", _] => "health_25",
        ["models", "items", "mega_h", _] => "mega_health",
        ["models", "items", "quaddama", _] => "quad",
        ["models", "items", "invulner", _] => "invulnerability",
        ["models", "items", "adrenal", _] => "adrenaline",
        ["models", "items", "band", _] => "bandolier",
        ["models", "items", "pack", _] => "ammo_pack",
        ["models", "items", .., folder, _] => folder,
        _ => return None,
    };
    Some(name.to_owned())
}

pub(super) fn is_pickup_sound(path: &str) -> bool {
    path.ends_with("pkup.wav") || path.ends_with("_health.wav")
}
