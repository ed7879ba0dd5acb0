//! Figures, printed beside their floors and limits.

#[derive(Default)]
pub struct Report {
    pub misses: usize,
}

impl Report {
    pub fn at_least(&mut self, what: &str, measured: f64, floor: f64) {
        self.row(what, measured, &format!("at least {floor}"), measured >= floor);
    }

    pub fn at_most(&mut self, what: &str, measured: f64, limit: f64) {
        self.row(what, measured, &format!("at most {limit}"), measured <= limit);
    }

    pub fn between(&mut self, what: &str, measured: f64, floor: f64, limit: f64) {
        self.row(
            what,
            measured,
            &format!("{floor} to {limit}"),
            (floor..=limit).contains(&measured),
        );
    }

    fn row(&mut self, what: &str, measured: f64, remark: &str, is_met: bool) {
        self.misses += usize::from(!is_met);
        println!("{what:64}{measured:9.2}  {remark}{}", if is_met { "" } else { "  MISSED" });
    }
}
