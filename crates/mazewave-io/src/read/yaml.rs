//! The flat YAML of a map's settings. The parser's events are taken one by one, so neither nesting
//! nor aliases can make a small file large.

use std::collections::HashMap;

use yaml_rust2::parser::{Event, Parser};

use super::lines::Lines;
use crate::{Error, Place};

const LONGEST: usize = 1 << 16;
const HELP: &str = "a map's YAML file gives image, resolution, origin, occupied_thresh and \
                    free_thresh, each as \"name: value\"";

/// The top-level names, each with its line and its value or list of values.
pub struct Settings(HashMap<String, (usize, Vec<String>)>);

impl Settings {
    pub fn read(lines: &mut Lines) -> Result<Self, Error> {
        let (mut text, above) = (String::new(), lines.end().line - 1);
        while let Some(line) = lines.piece()? {
            if text.len() + line.text.len() >= LONGEST {
                return Err(Error::input("this is too long for a map's YAML file", HELP));
            }
            text.extend([line.as_str()?, "\n"]);
        }
        let mut parser = Parser::new_from_str(&text);
        let (mut settings, mut depth, mut name) = (HashMap::new(), 0, None::<String>);
        loop {
            let (event, at) = parser.next_token().map_err(|error| {
                let place = Place::new(above + error.marker().line(), error.marker().col() + 1);
                Error::input(format!("this is not valid YAML: {}", error.info()), HELP).at(place)
            })?;
            let line = above + at.line();
            match (event, &name) {
                (Event::StreamEnd, _) => return Ok(Self(settings)),
                (Event::Scalar(key, ..), None) if depth == 1 => {
                    if settings.insert(key.clone(), (line, Vec::new())).is_some() {
                        let error = Error::input(format!("{key:?} is given twice"), "remove one");
                        return Err(error.at(Place::new(line, 1)));
                    }
                    name = Some(key);
                    continue;
                }
                (Event::Scalar(value, ..), Some(name)) => {
                    settings.entry(name.clone()).or_default().1.push(value);
                }
                (Event::MappingStart(..) | Event::SequenceStart(..), _) => depth += 1,
                (Event::MappingEnd | Event::SequenceEnd, _) => depth -= 1,
                _ => {}
            }
            name = name.filter(|_| depth > 1);
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// The error for a setting that is missing, or is not what it `must_be`.
    pub fn refuse(&self, key: &str, must_be: &str) -> Error {
        let Some((line, values)) = self.0.get(key) else {
            return Error::input(format!("the map has no {key:?}"), HELP);
        };
        let found: String = values.join(", ").chars().take(60).collect();
        let message = format!("{key} must be {must_be}, not {found:?}");
        Error::input(message, "correct it").at(Place::new(*line, 1))
    }

    pub fn text(&self, key: &str) -> Result<&str, Error> {
        match self.0.get(key).map(|(_, values)| &values[..]) {
            Some([text]) if !text.is_empty() => Ok(text),
            _ => Err(self.refuse(key, "one name")),
        }
    }

    /// A switch, which is off if it is missing.
    pub fn flag(&self, key: &str) -> Result<bool, Error> {
        match self.text(key).map(str::to_lowercase).as_deref() {
            _ if !self.has(key) => Ok(false),
            Ok("0" | "false" | "no" | "off") => Ok(false),
            Ok("1" | "true" | "yes" | "on") => Ok(true),
            _ => Err(self.refuse(key, "0 or 1")),
        }
    }

    pub fn numbers<const N: usize>(
        &self,
        key: &str,
        must_be: &str,
        is_valid: impl Fn(f64) -> bool,
    ) -> Result<[f64; N], Error> {
        let number = |text: &String| text.parse().ok().filter(|&number| is_valid(number));
        let numbers = |values: &Vec<String>| values.iter().map(number).collect::<Option<Vec<_>>>();
        let found = self.0.get(key).and_then(|(_, values)| numbers(values)?.try_into().ok());
        found.ok_or_else(|| self.refuse(key, must_be))
    }
}
