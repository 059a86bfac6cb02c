//! The orders of three things, and which of them can make a row least.

pub(super) const ORDERS: [[u8; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

/// Some of the [`ORDERS`], a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Orders(u8);

/// The index has two bits for the ties, three for which things are blank, and three for which pairs are equal.
const WORTH_TRYING: [u8; 256] = crate::grid::array!(256, |index| {
    let (mut orders, mut entry) = (0b11_1111, 0);
    while entry < 3 * ORDERS.len() {
        let (order, [left, right]) = (ORDERS[entry / 3], [[0, 1], [0, 2], [1, 2]][entry % 3]);
        let (a, b) = (order[left] as usize, order[right] as usize);
        let between = [0b01, 0b11, 0b10][a + b - 1];
        let are_tied = index & between == between;
        let are_equal = index >> (4 + a + b) & 1 == 1;
        let has_blank_last = index >> (2 + b) & 1 > index >> (2 + a) & 1;
        let is_in_order = !(has_blank_last || are_equal && a > b);
        let is_worth = if are_tied { is_in_order } else { a < b };
        orders &= !((!is_worth as u8) << (entry / 3));
        entry += 1;
    }
    orders
});

impl Orders {
    /// The lowest bits of `ties` say whether the first two things may swap, and the last two. Among
    /// those that may, zeros go first, and equal things keep their order.
    #[inline(always)]
    pub fn worth_trying(ties: u32, [a, b, c]: [u8; 3]) -> Self {
        let bits = |a: bool, b: bool, c: bool| u32::from(a) + 2 * u32::from(b) + 4 * u32::from(c);
        let (blanks, equals) = (bits(a == 0, b == 0, c == 0), bits(a == b, a == c, b == c));
        Self(WORTH_TRYING[(ties & 3 | blanks << 2 | equals << 5) as usize])
    }
}

impl Iterator for Orders {
    type Item = [u8; 3];

    #[inline(always)]
    fn next(&mut self) -> Option<[u8; 3]> {
        let order = ORDERS.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(*order)
    }
}
