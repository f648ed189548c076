//! Writes small Quake 2 demos, for tests and as the fuzzer's seed.

pub const RECORDER: u16 = 1;
pub const RIVAL: u16 = 2;
pub const RAILGUN: u16 = 300;
pub const WHOLE: i32 = -1;

/// A change to one entity.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub number: u16,
    pub remove: bool,
    pub model: Option<u8>,
    pub pose: Option<u8>,
    pub weapon: Option<u8>,
    pub origin: Option<[f32; 3]>,
    /// Pitch and yaw in 256ths of a turn.
    pub angles: Option<[i8; 2]>,
    pub event: Option<u8>,
}

impl Change {
    pub fn of(number: u16) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn player(number: u16, origin: [f32; 3]) -> Self {
        Self { model: Some(255), weapon: Some(1), origin: Some(origin), ..Self::of(number) }
    }

    fn bytes(self) -> Vec<u8> {
        let origin =
            self.origin.map(|origin| origin.iter().flat_map(|axis| ((axis * 8.0) as i16).to_le_bytes()).collect());
        let fields: [(u32, Option<Vec<u8>>); 7] = [
            (1 << 6, self.remove.then(Vec::new)),
            (1 << 11, self.model.map(|model| vec![model])),
            (1 << 4, self.pose.map(|pose| vec![pose])),
            (1 << 25, self.weapon.map(|weapon| vec![0, weapon])),
            (0b11 | 1 << 9, origin),
            (1 << 10 | 1 << 2, self.angles.map(|angles| angles.map(i8::cast_unsigned).to_vec())),
            (1 << 5, self.event.map(|event| vec![event])),
        ];
        // Always four bytes of flags, and a two-byte number.
        let flags = fields.iter().filter(|(_, value)| value.is_some()).fold(0x80_8180, |all, (flag, _)| all | flag);
        let values = fields.into_iter().filter_map(|(_, value)| value).flatten();
        u32::to_le_bytes(flags).into_iter().chain(self.number.to_le_bytes()).chain(values).collect()
    }
}

#[derive(Default)]
pub struct DemoWriter {
    bytes: Vec<u8>,
    pub paused: bool,
}

impl DemoWriter {
    pub fn block(&mut self, messages: &[&[u8]]) -> &mut Self {
        let block = messages.concat();
        self.bytes.extend((block.len() as i32).to_le_bytes().into_iter().chain(block));
        self
    }

    /// A map with two players, and a railgun at x = 200.
    pub fn header(&mut self, protocol: i32) -> &mut Self {
        self.block(&[&[12], &protocol.to_le_bytes(), &[0, 0, 0, 0, 1], b"baseq2\0\0\0The Yard\0"]);
        let strings = [
            (30, "4"),
            (34, "#w_blaster.md2"),
            (35, "#w_railgun.md2"),
            (36, "models/weapons/g_rail/tris.md2"),
            (289, "misc/w_pkup.wav"),
            (290, "weapons/hgrent1a.wav"),
            (1312, "ada\\female/athena"),
            (1313, "bob\\male/grunt"),
        ];
        for (index, text) in strings {
            self.block(&[&[13], &u16::to_le_bytes(index), text.as_bytes(), &[0]]);
        }
        let railgun = Change { model: Some(4), origin: Some([200.0, 0.0, 0.0]), ..Change::of(RAILGUN) };
        self.block(&[&[14], &railgun.bytes()])
    }

    /// The recorder always has 100 health and 25 armor, and looks 45° down along +y.
    pub fn frame(&mut self, number: i32, base: i32, changes: &[Change], after: &[u8]) -> &mut Self {
        let view =
            [17, 1, 1, if self.paused { 4 } else { 0 }, 0, 0x20, 0, 0x40, 0, 0, 0b10_0010, 0, 0, 0, 100, 0, 25, 0];
        let entities: Vec<u8> = changes.iter().flat_map(|change| change.bytes()).collect();
        self.block(&[
            &[20],
            &number.to_le_bytes(),
            &base.to_le_bytes(),
            &[0, 1, 0xff],
            &view,
            &[18],
            &entities,
            &[0, 0],
            after,
        ])
    }

    pub fn finish(&self) -> Vec<u8> {
        [&self.bytes[..], &(-1_i32).to_le_bytes()].concat()
    }
}

/// The rival takes the railgun, fires, dies and respawns.
pub fn skirmish() -> Vec<u8> {
    let rival = Change::of(RIVAL);
    let first = [
        Change::player(RECORDER, [1.5, -2.0, 24.125]),
        Change { angles: Some([8, -64]), ..Change::player(RIVAL, [150.0, 0.0, 0.0]) },
        Change::of(RAILGUN),
    ];
    let takes = [Change { origin: Some([180.0, 0.0, 0.0]), ..rival }, Change { remove: true, ..Change::of(RAILGUN) }];
    let pickup_sound = [9, 8, 1, (RIVAL as u8) << 3 | 3, 0];
    let rail_shot = [[1, RIVAL as u8, 0, 6, 3, 3].as_slice(), &[0; 12]].concat();
    let respawn = Change { pose: Some(0), event: Some(6), ..Change::player(RIVAL, [0.0, 500.0, 0.0]) };
    DemoWriter::default()
        .header(34)
        .frame(70, WHOLE, &first, &[])
        .frame(71, 70, &takes, &pickup_sound)
        .frame(72, 71, &[Change { weapon: Some(2), ..rival }], &rail_shot)
        .frame(73, 72, &[Change { pose: Some(178), ..rival }], b"\x0a\x01bob died\0")
        .frame(74, 73, &[respawn], &[1, RIVAL as u8, 0, 11])
        .frame(75, 74, &[], &[])
        .finish()
}
