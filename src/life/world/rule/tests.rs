use super::{Rule, arrangements::Arrangement, error::RuleError};
use crate::life::naive::{Family, any_rule_of};

fn canonical(text: &str) -> String {
    text.parse::<Rule>().unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

#[test]
fn every_spelling_gives_the_canonical_form() {
    for (wanted, spellings) in [
        ("B36/S23", &["b36s23", "23/36", "S23/B36", " b63 / s32 ", "HighLife", "23/36/2"][..]),
        ("B3/S23", &["S23/3", "23/B3", "3/S23", "B3/23", "S23B3", "B33/S232", "Conway's Life"]),
        ("B2/S", &["B2", "/2", "B2-/S", "B2aceikn", "seeds"]),
        ("B/S23", &["S23", "23/"]),
        ("B/S", &["B", "/", "B2-aceikn"]),
        ("B2-a/S12", &["B2nikec/S12", "b2-as12", "B2-a_S1ce2", "12/2-a", "just-friends"]),
        ("B1e2ikn/S", &["B1-c2-ace", "B2i2k1e2n"]),
        ("B4aceikny/S4-jrtwz", &["B4-jqrtwz/S4cekainyq"]),
        ("B2/S013V", &["b2s013v", "013/2V"]),
        (
            "/2/3",
            &["B2/S/C3", "B2/S/3", "B2/S/G3", "g3b2s", "/2/03", "BRIANS BRAIN", "Brian’s Brain"],
        ),
        ("345/2/4", &["S345/B2/C4", "B2/S345/4", "b2s345/c4", "starwars"]),
        ("2-a/2ce/256", &["B2ec/S2-a/C256"]),
        ("012/1/4V", &["B1/S012V/C4", "B1/S012/C4V"]),
        ("B2/S34H", &["b2s34h", "34/2H", "hexlife"]),
        ("12/34/3H", &["B34/S12H/C3"]),
        ("B013/S02", &["02/310"]),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            &[
                "5,34,45,34,58",
                "r5,c2,s33-57,b34-45",
                "R5,C1,M0,S33..57,B34..45,NM",
                "Bosco's rule",
            ],
        ),
        ("R2,C3,S1,4-9,B3,5,NC", &["R2,C3,S4-6,1,7-9,B5,3,3,NC"]),
        ("R1,C0,M1,S0..0,B1..1,NN", &["R1,C2,S,B1,NN"]),
        (
            "B3/S23",
            &[
                "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
            ],
        ),
        ("WireWorld", &["wireworld"]),
        ("B3678/S34678", &["Day & Night", "day and night", "DayAndNight", "daynight"]),
    ] {
        for text in spellings.iter().chain([&wanted]) {
            assert_eq!(canonical(text), wanted, "{text}");
        }
    }
}

#[test]
fn any_rule_reads_back_from_its_name() {
    let mut random = fastrand::Rng::with_seed(1);
    for family in Family::all().repeat(50) {
        let rule = any_rule_of(family, &mut random);
        assert_eq!(rule.in_full().parse(), Ok(rule), "{rule}");
    }
    for known in Rule::NAMED {
        assert_eq!(canonical(known.name), known.rule);
        assert_eq!(known.rule.parse::<Rule>().unwrap().named(), Some(known));
    }
}

#[test]
fn what_is_refused_is_named() {
    for (text, error) in [
        ("/02/3", RuleError::BirthFromNothing),
        ("R2,C0,S1,B0-3", RuleError::BirthFromNothing),
        ("B2o/S2m34H", RuleError::Family("non-totalistic hexagonal")),
        ("B4/S456L", RuleError::Family("triangular")),
        ("R3,C2,S2,B3,N+", RuleError::Neighbourhood("cross")),
        ("R501,C0,S1,B1", RuleError::Range),
        ("R2,C0,S1,B25", RuleError::Count { count: 25, most: 24 }),
        ("R2,C0,S9-3,B2", RuleError::Wide),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAW/+", RuleError::Map),
        ("W110", RuleError::Family("Wolfram's one-dimensional")),
        ("Banks-I", RuleError::Name),
        ("JvN29", RuleError::Machine),
        ("Star Wras", RuleError::Misspelt("Star Wars")),
        ("B9/S23", RuleError::Count { count: 9, most: 8 }),
        ("B2/S5V", RuleError::Count { count: 5, most: 4 }),
        ("B2z/S", RuleError::Letter { count: 2, letter: 'z' }),
        ("B3/S8c", RuleError::Letter { count: 8, letter: 'c' }),
        ("B2e/S013V", RuleError::LettersInVonNeumann),
        ("/2/1", RuleError::States),
        ("/2/257", RuleError::States),
        ("/2/99999999999", RuleError::States),
        ("B3/S23/", RuleError::Unknown),
        ("B2a-c/S", RuleError::Unknown),
        ("23", RuleError::Unknown),
        ("", RuleError::Unknown),
    ] {
        assert_eq!(text.parse::<Rule>(), Err(error), "{text}");
    }
}

#[test]
fn no_text_panics() {
    let mut random = fastrand::Rng::with_seed(2);
    let marks: Vec<_> = "bsBS//_-0123489acgvhwrmn.,,, é٣".chars().collect();
    let mut accepted = 0;
    for _ in 0..20_000 {
        let text: String =
            (0..random.u8(..9)).map(|_| marks[random.usize(..marks.len())]).collect();
        if let Ok(rule) = text.parse::<Rule>() {
            assert_eq!(rule.to_string().parse(), Ok(rule), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn the_arrangements_are_all_there_are() {
    for around in 0..=u8::MAX {
        assert_eq!(Arrangement::all().filter(|one| one.neighbourhoods.holds(around)).count(), 1);
    }
    assert_eq!(Arrangement::all().count(), 51);
}
