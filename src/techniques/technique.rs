//! The techniques, with their names and ratings.

use std::fmt;

use super::{Band, Rating};

macro_rules! techniques {
    ($($technique:ident, $name:literal $(, $lowest:literal $(to $highest:literal)?)? $(=> $level:literal)?;)*) => {
        /// A way of reasoning. It displays as its name.
        #[derive(Clone, Copy, Debug, derive_more::Display, PartialEq, Eq, Hash)]
        #[display("{}", self.name())]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("Named `", $name, "`.")] $technique,)*
        }

        /// Each technique with its name, and its lowest and highest rating in tenths, if it has any.
        const TABLE: &[(Technique, &str, &[u8])] = &[$((Technique::$technique, $name, &[$($lowest $(, $highest)?)?]),)*];

        /// Each technique's lowest rating, or else the rating of steps that take as much effort.
        const LEVELS: &[u8] = &[$($($lowest)? $($level)?,)*];
    };
}

// Each has its ratings in tenths, or else `=>` its level. The order of the rated ones decides ratings.
techniques! {
    LastCell, "last cell", 10;
    HiddenSingleInBox, "hidden single in a box", 12;
    HiddenSingleInLine, "hidden single in a line", 15;
    DirectPointing, "direct pointing", 17;
    DirectClaiming, "direct claiming", 19;
    DirectHiddenPair, "direct hidden pair", 20;
    NakedSingle, "naked single", 23;
    DirectHiddenTriple, "direct hidden triple", 25;
    Pointing, "pointing", 26;
    Claiming, "claiming", 28;
    NakedPair, "naked pair", 30;
    XWing, "X-Wing", 32;
    HiddenPair, "hidden pair", 34;
    NakedTriple, "naked triple", 36;
    Swordfish, "Swordfish", 38;
    HiddenTriple, "hidden triple", 40;
    XyWing, "XY-Wing", 42;
    XyzWing, "XYZ-Wing", 44;
    UniqueRectangle, "unique rectangle", 45 to 48;
    UniqueLoop, "unique loop", 46 to 53;
    NakedQuad, "naked quad", 50;
    Jellyfish, "Jellyfish", 52;
    HiddenQuad, "hidden quad", 54;
    Bug, "BUG", 56 to 62;
    AlignedPairExclusion, "aligned pair exclusion", 62;
    XCycle, "X-cycle", 65 to 70;
    YCycle, "Y-cycle", 65 to 74;
    XChain, "X-chain", 66 to 71;
    Cycle, "cycle", 70 to 80;
    ForcingChain, "forcing chain", 70 to 80;
    AlignedTripleExclusion, "aligned triple exclusion", 75;
    Nishio, "Nishio", 75 to 84;
    CellForcingChains, "cell forcing chains", 80 to 94;
    UnitForcingChains, "unit forcing chains", 80 to 94;
    DynamicForcingChains, "dynamic forcing chains", 85 to 104;
    DynamicForcingChainsPlus, "dynamic forcing chains with patterns", 90 to 109;
    Trial, "trial", 95;
    Skyscraper, "Skyscraper" => 66;
    TwoStringKite, "Two-String Kite" => 66;
    TurbotFish, "Turbot Fish" => 66;
    EmptyRectangle, "Empty Rectangle" => 75;
    SimpleColouring, "simple colouring" => 66;
    WWing, "W-Wing" => 70;
    RemotePair, "Remote Pair" => 70;
    XyChain, "XY-Chain" => 70;
    AlternatingChain, "alternating inference chain" => 70;
    AlternatingLoop, "alternating inference loop" => 70;
    GroupedChain, "grouped alternating inference chain" => 75;
    GroupedLoop, "grouped alternating inference loop" => 75;
    FinnedXWing, "finned X-Wing" => 75;
    FinnedSwordfish, "finned Swordfish" => 75;
    FinnedJellyfish, "finned Jellyfish" => 75;
    SashimiXWing, "sashimi X-Wing" => 75;
    SashimiSwordfish, "sashimi Swordfish" => 75;
    SashimiJellyfish, "sashimi Jellyfish" => 75;
    IncompleteRectangle, "unique rectangle with missing candidates" => 53;
    UniqueRectangle5, "unique rectangle type 5" => 53;
    UniqueRectangle6, "unique rectangle type 6" => 53;
    HiddenRectangle, "Hidden Rectangle" => 53;
    SueDeCoq, "Sue de Coq" => 75;
    AlsXz, "ALS-XZ" => 75;
    AlsXyWing, "ALS-XY-Wing" => 75;
    AlsChain, "ALS chain" => 75;
    AlsLoop, "ALS loop" => 75;
    NestedSimpleChains, "nested simple chains", 95;
    NestedMultipleChains, "nested multiple chains", 100;
    NestedDynamicChains, "nested dynamic chains", 105;
    TwiceNestedChains, "twice nested chains", 110;
    LastOfSum, "last cell of a sum" => 10;
    OnlyCombination, "only combination" => 15;
    DirectRule, "direct rule" => 15;
    InnieOrOutie, "innie or outie" => 15;
    Combinations, "combinations" => 24;
    RuleOnCandidates, "rule on candidates" => 24;
    RequiredDigit, "required digit" => 28;
    InniesOrOuties, "innies or outies" => 28;
    Leftovers, "law of leftovers" => 41;
    InniesAndOuties, "innies and outies" => 44;
    RuleChain, "forcing chain with rules" => 85;
}

impl Technique {
    pub(super) const NESTED: [Self; 4] = [
        Self::NestedSimpleChains,
        Self::NestedMultipleChains,
        Self::NestedDynamicChains,
        Self::TwiceNestedChains,
    ];

    /// Its name, such as `naked pair`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// The rating of its simplest steps: 0.0 if the scale has none.
    pub(crate) fn base(self) -> Rating {
        Rating::from_tenths(TABLE[self as usize].2.first().copied().unwrap_or(0))
    }

    /// What decides its band in a puzzle that is not standard.
    pub(super) fn level(self) -> Rating {
        Rating::from_tenths(LEVELS[self as usize])
    }

    /// The techniques that have a rung on a ladder. Sudoku Explainer's come first, in its order.
    pub(super) fn on_ladders() -> impl Iterator<Item = Self> {
        let all = TABLE.iter().map(|&(technique, ..)| technique);
        all.filter(|technique| *technique != Self::Trial && !Self::NESTED.contains(technique))
    }

    /// Whether a minimal puzzle can have this rating. None is solved by last cells alone, and direct
    /// claiming never sets the rating: direct pointing from the band's third box places the same digits
    /// first.
    pub(crate) fn is_possible_rating(rating: Rating) -> bool {
        Self::on_ladders().any(|technique| {
            !matches!(technique, Self::LastCell | Self::DirectClaiming)
                && technique.base() <= rating
                && TABLE[technique as usize].2.last() >= Some(&rating.tenths())
        })
    }
}

/// How hard a puzzle is. It displays as `7.2`, or as `9.5+` if that is only a lower bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The rating of its hardest step.
    pub rating: Rating,
    /// The technique of that step; `None` for a full grid.
    pub technique: Option<Technique>,
    /// Whether the puzzle is not standard, so that the rating means no more than its band.
    pub(crate) is_off_scale: bool,
}

impl Difficulty {
    /// Whether the puzzle is beyond the known techniques, and so at least this hard.
    pub fn is_lower_bound(&self) -> bool {
        self.technique == Some(Technique::Trial) && !self.is_off_scale
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rating {
            _ if self.is_off_scale => f.write_str("-"),
            rating if self.is_lower_bound() => write!(f, "{rating}+"),
            rating => write!(f, "{rating}"),
        }
    }
}

/// The three numbers that forums exchange. It displays as `ED=11.9/11.9/11.3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display("ED={difficulty}/{pearl}/{diamond}")]
#[non_exhaustive]
pub struct Ratings {
    /// The difficulty of the whole solution.
    pub difficulty: Difficulty,
    /// The difficulty of the steps up to the first that places a digit.
    pub pearl: Difficulty,
    /// The difficulty of the first step.
    pub diamond: Difficulty,
}

/// How hard a puzzle of any kind is. Bands mean the same effort at every size and under any rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The band of its hardest step.
    pub band: Band,
    /// The technique of that step; `None` for a full grid.
    pub technique: Option<Technique>,
    /// Its rating on Sudoku Explainer's scale, if it is standard Sudoku.
    pub rating: Option<Rating>,
}

impl From<Difficulty> for Grade {
    fn from(difficulty: Difficulty) -> Self {
        Self {
            band: difficulty.rating.band(),
            technique: difficulty.technique,
            rating: (!difficulty.is_off_scale).then_some(difficulty.rating),
        }
    }
}
