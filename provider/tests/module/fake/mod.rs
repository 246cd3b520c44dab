//! A coordinator with real mutual TLS, which misbehaves on request.

mod certificates;
mod identity;
mod keys;
mod network;
mod routes;
mod signed_request;

pub use certificates::Certificate;
pub use identity::frozen_profile;
pub use keys::{CURVES, Key};
pub use routes::{problem, response, signature};

use rustls::{ServerConnection, StreamOwned, server::ParsedCertificate};
use serde_json::Value;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Barrier, Mutex, MutexGuard};
use std::{thread, time::Duration};

type Stream = BufReader<StreamOwned<ServerConnection, TcpStream>>;

pub enum Fault {
    Silence,
    Close,
    Answer(Vec<u8>),
    /// Sends this, and then a byte at a time for ever.
    Drip(Vec<u8>),
    /// Sends this, and then as many bytes as are taken.
    Flood(Vec<u8>),
    /// Answers honestly after a while.
    Delay(Duration),
    /// Answers honestly once everyone has come to the barrier.
    Meet(Arc<Barrier>),
}

#[derive(Clone)]
pub struct Request {
    pub line: String,
    pub id: String,
    pub host: String,
    pub body: Value,
    pub connection: usize,
    /// The SubjectPublicKeyInfo that it shook hands with.
    pub client: Vec<u8>,
}

#[derive(Default)]
pub struct State {
    pub keys: Vec<Arc<Key>>,
    pub pin: Option<String>,
    /// One for each of the next requests.
    pub faults: VecDeque<Fault>,
    pub down: bool,
    pub impostor: bool,
    pub requests: Vec<Request>,
    pub connections: Vec<TcpStream>,
    /// Connections on which something other than the next TLS record arrived.
    pub corrupted: usize,
    /// Connections that have ended.
    pub ended: usize,
    /// The answer to every request for a signature, which is then not recorded.
    pub stock_signature: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct Fake {
    pub profile: Value,
    state: Arc<Mutex<State>>,
}

impl Fake {
    pub fn start(pin: Option<&str>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let identity =
            identity::Identity::new(&format!("https://{}", listener.local_addr().unwrap()));
        let state = State { pin: pin.map(String::from), ..State::default() };
        let mut fake = Self { profile: identity.profile, state: Arc::new(state.into()) };
        fake.profile["pin_required"] = pin.is_some().into();
        let server = fake.clone();
        thread::spawn(move || {
            for tcp in listener.incoming().flatten().filter(|_| !server.state().down) {
                tcp.set_nodelay(true).unwrap();
                let mut state = server.state();
                state.connections.push(tcp.try_clone().unwrap());
                let config = if state.impostor { &identity.impostor } else { &identity.tls };
                let tls = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), tcp);
                let (server, number) = (server.clone(), state.connections.len());
                thread::spawn(move || {
                    let mut stream = BufReader::new(tls);
                    let ended = server.serve(&mut stream, number);
                    if ended.is_err_and(|error| error.kind() == io::ErrorKind::InvalidData) {
                        server.state().corrupted += 1;
                    }
                    let _ = stream.get_ref().sock.shutdown(Shutdown::Both);
                    server.state().ended += 1;
                });
            }
        });
        fake
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn url(&self) -> String {
        self.profile["party"]["urls"][0].as_str().unwrap().into()
    }

    pub fn add_key(&self, name: &str, curve: &'static str) -> Arc<Key> {
        let key = Arc::new(Key::new(name, curve));
        self.state().keys.push(key.clone());
        key
    }

    pub fn next(&self, fault: Fault) {
        self.state().faults.push_back(fault);
    }

    /// As a stop or a restart does, closes every connection.
    pub fn set_down(&self, down: bool) {
        let mut state = self.state();
        state.down = down;
        for tcp in &state.connections {
            let _ = tcp.shutdown(Shutdown::Both);
        }
    }

    pub fn last_request(&self) -> Request {
        self.state().requests.last().unwrap().clone()
    }

    pub fn times_sent(&self, pin: &str) -> usize {
        self.state().requests.iter().filter(|request| request.body["pin"] == pin).count()
    }

    fn serve(&self, stream: &mut Stream, connection: usize) -> io::Result<()> {
        loop {
            let request = read_request(stream, connection)?;
            let stock = self.state().stock_signature.clone().map(Fault::Answer);
            let fault = stock.filter(|_| request.line.contains("/signatures ")).or_else(|| {
                let mut state = self.state();
                state.requests.push(request.clone());
                state.faults.pop_front()
            });
            let mut send = |bytes: &[u8]| {
                stream.get_mut().write_all(bytes).and_then(|()| stream.get_mut().flush())
            };
            match fault {
                Some(Fault::Silence) => continue,
                Some(Fault::Close) => return Ok(()),
                Some(Fault::Answer(bytes)) => {
                    send(&bytes)?;
                    continue;
                }
                Some(Fault::Drip(start)) => {
                    send(&start)?;
                    loop {
                        thread::sleep(Duration::from_millis(100));
                        send(b" ")?;
                    }
                }
                Some(Fault::Flood(start)) => {
                    send(&start)?;
                    loop {
                        send(&[b'a'; 8192])?;
                    }
                }
                Some(Fault::Delay(time)) => thread::sleep(time),
                Some(Fault::Meet(barrier)) => drop(barrier.wait()),
                None => {}
            }
            let answer = routes::answer(&mut self.state(), &request);
            send(&answer)?;
        }
    }
}

fn read_request(stream: &mut Stream, connection: usize) -> io::Result<Request> {
    let lines = stream.lines().take_while(|line| !line.as_ref().is_ok_and(String::is_empty));
    let head: Vec<String> = lines.collect::<Result<_, _>>()?;
    let line = head.first().ok_or(io::ErrorKind::UnexpectedEof)?.clone();
    let header =
        |name: &str| head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    let mut body = vec![0; header("content-length").map_or(0, |len| len.parse().unwrap())];
    stream.read_exact(&mut body)?;
    assert_eq!(header("content-type"), (!body.is_empty()).then_some("application/json"));
    let id = header("splitpen-request-id").unwrap().into();
    let host = header("host").unwrap().into();
    let certificate = &stream.get_ref().conn.peer_certificates().unwrap()[0];
    Ok(Request {
        client: ParsedCertificate::try_from(certificate)
            .unwrap()
            .subject_public_key_info()
            .to_vec(),
        line,
        id,
        host,
        body: serde_json::from_slice(&body).unwrap_or_default(),
        connection,
    })
}
