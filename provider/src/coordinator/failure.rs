//! Why a call to the coordinator failed, and who is at fault.

use crate::log::printable;
use cryptoki_sys::*;
use serde_json::Value;
use std::fmt;

#[derive(Debug)]
pub struct Failure {
    pub party: String,
    pub request_id: String,
    pub cause: Cause,
}

#[derive(Debug)]
pub enum Cause {
    /// Each URL that was tried, with what happened.
    Unreachable(String),
    /// The same, for a request that may have arrived.
    CutOff(String),
    /// Completes "its answer ...".
    Garbled(&'static str),
    Problem(Box<Problem>),
}

/// An RFC 9457 problem, or whatever else came with a status that is not success.
#[derive(Debug)]
pub struct Problem {
    status: u16,
    slug: Option<String>,
    detail: Option<String>,
    next: Option<String>,
    party: Option<String>,
}

impl Problem {
    pub fn parse(status: u16, body: &[u8]) -> Self {
        let json: Value = serde_json::from_slice(body).unwrap_or_default();
        let text = |name: &str, max_bytes| {
            let text = json[name].as_str()?.trim().trim_end_matches('.');
            (!text.is_empty()).then(|| printable(text, max_bytes))
        };
        let slug = |uri: String| uri.strip_prefix("urn:splitpen:problem:").map(String::from);
        Self {
            status,
            slug: text("type", 100).and_then(slug),
            detail: text("detail", 600).or_else(|| text("title", 600)),
            next: text("next", 600),
            party: text("party", 128),
        }
    }
}

impl Cause {
    fn is(&self, slug: &str) -> bool {
        matches!(self, Self::Problem(problem) if problem.slug.as_deref() == Some(slug))
    }

    /// An answer that another replica may better.
    pub fn is_of_one_replica(&self) -> bool {
        ["hsm-unavailable", "store-unavailable", "party-unreachable"].iter().any(|it| self.is(it))
    }
}

impl Failure {
    pub fn is(&self, slug: &str) -> bool {
        self.cause.is(slug)
    }

    /// The coordinator decided nothing, and the same request may succeed later.
    pub fn is_outage(&self) -> bool {
        self.signing_code() == CKR_DEVICE_ERROR
    }

    /// An outage, and not a party that misbehaves.
    pub fn may_pass(&self) -> bool {
        self.is_outage() && !matches!(self.cause, Cause::Garbled(_)) && !self.is("peer-fault")
    }

    /// What the signature waits for, if it does.
    pub fn awaited(&self) -> Option<&str> {
        let Cause::Problem(problem) = &self.cause else { return None };
        self.is("awaiting-approval").then(|| problem.detail.as_deref().unwrap_or_default())
    }

    /// The coordinator may have done what was asked.
    pub fn is_in_doubt(&self) -> bool {
        matches!(self.cause, Cause::CutOff(_) | Cause::Garbled(_))
    }

    pub fn writing_code(&self) -> CK_RV {
        let invalid = ["bad-request", "bad-certificate", "too-large", "name-taken", "cka-id-taken"];
        if self.is_outage() {
            CKR_DEVICE_ERROR
        } else if self.is("wrong-role") {
            CKR_TOKEN_WRITE_PROTECTED
        } else if invalid.iter().any(|slug| self.is(slug)) {
            CKR_ATTRIBUTE_VALUE_INVALID
        } else {
            CKR_FUNCTION_FAILED
        }
    }

    pub fn signing_code(&self) -> CK_RV {
        match &self.cause {
            Cause::Unreachable(_) | Cause::CutOff(_) | Cause::Garbled(_) => CKR_DEVICE_ERROR,
            Cause::Problem(_) if self.is("pin-required") || self.is("wrong-pin") => {
                CKR_USER_NOT_LOGGED_IN
            }
            Cause::Problem(problem) => match problem.status {
                401 | 403 | 404 | 409 | 410 | 423 | 429 => CKR_FUNCTION_REJECTED,
                408 => CKR_DEVICE_ERROR,
                400..500 => CKR_FUNCTION_FAILED,
                _ => CKR_DEVICE_ERROR,
            },
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let party = &self.party;
        match &self.cause {
            Cause::Unreachable(how) | Cause::CutOff(how) => write!(
                f,
                "party {party:?}: unreachable at {how}; check that it is running, and that the profile is for it"
            )?,
            Cause::Garbled(how) => {
                write!(f, "party {party:?}: its answer {how}; tell its administrator")?;
            }
            Cause::Problem(problem) => {
                let Problem { status, slug, detail, next, party: blamed } = &**problem;
                write!(f, "party {:?}: ", blamed.as_ref().unwrap_or(party))?;
                write!(f, "{} [{status}", detail.as_deref().unwrap_or("it gave no reason"))?;
                if let Some(slug) = slug {
                    write!(f, " {slug}")?;
                }
                write!(f, "]; {}", next.as_deref().unwrap_or("look for the request in its log"))?;
            }
        }
        write!(f, " (request {})", self.request_id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VALID: &str = r#"{"type":"urn:splitpen:problem:key-disabled","title":"Disabled",
        "detail":"The key is disabled.","next":"Enable it.","party":"south"}"#;

    impl Failure {
        pub fn example(status: u16, slug: &str) -> Self {
            let body = VALID.replace("key-disabled", slug);
            let cause = Cause::Problem(Problem::parse(status, body.as_bytes()).into());
            Self { party: "north".into(), request_id: "00ff".into(), cause }
        }
    }

    fn line(body: &[u8]) -> String {
        let cause = Cause::Problem(Problem::parse(403, body).into());
        Failure { party: "north".into(), request_id: "00ff".into(), cause }.to_string()
    }

    #[test]
    fn a_problem_names_its_party_cause_and_next_step() {
        assert_eq!(
            line(VALID.as_bytes()),
            r#"party "south": The key is disabled [403 key-disabled]; Enable it (request 00ff)"#
        );
    }

    #[test]
    fn a_damaged_problem_still_makes_one_line_with_its_status() {
        for input in crate::fuzz::mutations(VALID.as_bytes()) {
            let line = line(&input);
            assert!(line.contains("[403") && line.ends_with("(request 00ff)"), "{line}");
            assert!(!line.contains(char::is_control), "{line:?}");
        }
    }
}
