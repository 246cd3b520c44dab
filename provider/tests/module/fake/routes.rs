//! What an honest coordinator answers.

use super::{CURVES, Key, Request, State, signed_request};
use base64ct::{Base64, Encoding};
use serde_json::{Value, json};
use std::sync::Arc;

pub fn answer(state: &mut State, request: &Request) -> Vec<u8> {
    let (body, words) = (&request.body, request.line.split([' ', '/']).collect::<Vec<_>>());
    let [method, "", "v1", ref path @ .., "HTTP", "1.1"] = words[..] else {
        return problem(404, "unknown-route", "north");
    };
    if matches!(path, ["login"] | ["keys", _, "signatures"]) {
        match (&state.pin, body["pin"].as_str()) {
            (Some(_), None) => return problem(403, "pin-required", "north"),
            (Some(right), Some(given)) if right != given => {
                return problem(403, "wrong-pin", "north");
            }
            _ => {}
        }
    }
    match (method, path) {
        ("POST", ["login"]) => b"HTTP/1.1 204 \r\n\r\n".into(),
        ("GET", ["keys"]) => response(200, &state.keys.iter().map(|key| key.json()).collect()),
        ("POST", ["keys"]) => create(state, body),
        (_, ["keys", id, rest @ ..]) => match state.keys.iter().find(|key| key.id == *id) {
            Some(key) if rest == ["signatures"] && !signed_request::verifies(request, key) => {
                problem(403, "bad-signed-request", "south")
            }
            Some(key) => about(key, method, rest, body),
            None => problem(404, "unknown-key", "north"),
        },
        _ => problem(404, "unknown-route", "north"),
    }
}

fn create(state: &mut State, order: &Value) -> Vec<u8> {
    let curve = CURVES.into_iter().find(|curve| order["curve"] == *curve).unwrap();
    let mut key = Key::new(order["name"].as_str().unwrap(), curve);
    key.cka_id = hex::decode(order["cka_id"].as_str().unwrap_or(&key.id)).unwrap();
    if state.keys.iter().any(|other| other.name == key.name) {
        return problem(409, "name-taken", "north");
    }
    if state.keys.iter().any(|other| other.cka_id == key.cka_id) {
        return problem(409, "cka-id-taken", "north");
    }
    let answer = response(201, &key.json());
    state.keys.push(Arc::new(key));
    answer
}

/// It takes any chain. The tests in e2e/ show what the real one makes of them.
fn about(key: &Key, method: &str, path: &[&str], body: &Value) -> Vec<u8> {
    match (method, path) {
        ("POST", ["signatures"]) if key.stored().deleted => {
            return problem(403, "key-disabled", "north");
        }
        ("POST", ["signatures"]) => {
            return signature(&(key.sign)(&hex::decode(body["digest"].as_str().unwrap()).unwrap()));
        }
        ("GET", []) => {}
        ("POST", ["delete"]) => key.stored().deleted = true,
        ("DELETE", ["certificates"]) => key.stored().chain.clear(),
        ("PUT", ["certificates"]) => {
            let given = body["chain"].as_array().unwrap().iter();
            let given = given.map(|text| Base64::decode_vec(text.as_str().unwrap()).unwrap());
            let chain = &mut key.stored().chain;
            let kept = chain.drain(..).skip(1).filter(|_| body["keep_issuers"] == true);
            *chain = given.chain(kept).collect();
        }
        _ => return problem(404, "unknown-route", "north"),
    }
    response(200, &key.json())
}

pub fn signature(r_and_s: &[u8]) -> Vec<u8> {
    response(200, &json!({"signature": hex::encode(r_and_s)}))
}

pub fn problem(status: u16, slug: &str, party: &str) -> Vec<u8> {
    let body = json!({
        "type": format!("urn:splitpen:problem:{slug}"), "title": slug, "status": status,
        "detail": format!("The cause is {slug}."), "next": "Do this next.", "party": party,
    });
    response(status, &body)
}

/// Chunked, as Tomcat sends it.
pub fn response(status: u16, body: &Value) -> Vec<u8> {
    let body = body.to_string();
    let head = format!("HTTP/1.1 {status} \r\nTransfer-Encoding: chunked\r\n\r\n");
    format!("{head}{:x}\r\n{body}\r\n0\r\n\r\n", body.len()).into()
}
