//! Why a text is no rule that cgol plays.

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RuleError {
    #[error("B0 is not played with dying states, or in Larger than Life")]
    BirthFromNothing,
    #[error("{0} rules are not supported")]
    Family(&'static str),
    #[error(
        "the {0} neighbourhood is not supported, only Moore's (NM), von Neumann's (NN) and the circular one (NC)"
    )]
    Neighbourhood(&'static str),
    #[error("Golly's built-in von Neumann machines are not supported")]
    Machine,
    #[error(
        "no rule has that name; `cgol list --rules` has the names, and a table is given by its .rule file"
    )]
    Name,
    #[error("no rule has that name; did you mean {0}?")]
    Misspelt(&'static str),
    #[error("a cell cannot have {count} of its {most} neighbours alive")]
    Count { count: usize, most: usize },
    #[error("there is no arrangement `{letter}` of {count} neighbours")]
    Letter { count: usize, letter: char },
    #[error("von Neumann rules go by counts alone, and take no letters")]
    LettersInVonNeumann,
    #[error("a Generations rule has from 2 to 256 states")]
    States,
    #[error("what follows the colon is not part of a rule: give it as the world's edges and size")]
    Surface,
    #[error("a range is from 1 to 500")]
    Range,
    #[error(
        "MAP is followed by 86 letters of base 64, or 22 for hexagons, or 6 for four neighbours"
    )]
    Map,
    #[error("it is not a rule such as R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8")]
    Wide,
    #[error("in its table, {0}")]
    Table(String),
    #[error("it is not a rule such as B3/S23, 23/36, B2-a/S12 or 345/2/4")]
    Unknown,
}
