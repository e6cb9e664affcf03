//! An HTTP server on loopback. It accepts JSON from the extension, and refuses requests from web
//! pages.

use super::shown;
use anyhow::{Result, bail};
use judge::terminal::warn;
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

const LONGEST_HEAD: u64 = 64 << 10;
const LONGEST_BODY: u64 = 32 << 20;
/// The extension itself gives up after half a second.
const PATIENCE: Duration = Duration::from_secs(2);
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// The HTTP status and the reason with which a request is refused.
type Refusal = (u16, String);

/// Listens on the first free port among `ports`. Returns that port, and a channel of the request
/// bodies.
pub fn start<T: DeserializeOwned + Send + 'static>(ports: &[u16]) -> Result<(u16, Receiver<T>)> {
    let mut failures = Vec::new();
    for &port in ports {
        match bind(port) {
            Ok(listeners) => {
                let (port, (sender, bodies)) = (listeners[0].local_addr()?.port(), mpsc::channel());
                for (listener, sender) in listeners.into_iter().zip(std::iter::repeat(sender)) {
                    thread::spawn(move || accept(&listener, &sender));
                }
                return Ok((port, bodies));
            }
            Err(error) => failures.push(format!("{port} ({})", error.kind())),
        }
    }
    bail!(
        "cannot listen on {}: pick a port with --port, and add it to the extension",
        failures.join(", ")
    )
}

/// `localhost` may mean either address, so a port is free only if it is free on both.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
        Ok(second) => Ok(vec![first, second]),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        Err(error) => {
            warn(format!("listening on IPv4 only: {error}"));
            Ok(vec![first])
        }
    }
}

fn accept<T: DeserializeOwned + Send + 'static>(listener: &TcpListener, sender: &Sender<T>) {
    loop {
        let sender = sender.clone();
        let served = listener
            .accept()
            .and_then(|(stream, _)| thread::Builder::new().spawn(move || serve(stream, &sender)));
        if served.is_err() {
            // Out of files or threads, until some stalled request is refused.
            thread::sleep(Duration::from_millis(50));
        }
    }
}

fn serve<T: DeserializeOwned>(mut stream: TcpStream, sender: &Sender<T>) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let taken = read_request(&stream).map(|body| drop(sender.send(body)));
    let refusal =
        taken.inspect_err(|(_, reason)| warn(format!("refused a request: {}", shown(reason))));
    let (status, text) = refusal.err().unwrap_or((200, String::new()));
    let headers = "Content-Type: text/plain\r\nConnection: close";
    write!(stream, "HTTP/1.1 {status} \r\n{headers}\r\n\r\n{}", shown(&text))?;
    stream.shutdown(Shutdown::Write)?;
    // Closing on unread bytes would reset the connection, and could lose the reply.
    io::copy(&mut stream.take(2 * LONGEST_BODY), &mut io::sink()).map(drop)
}

fn read_request<T: DeserializeOwned>(stream: &TcpStream) -> Result<T, Refusal> {
    let stalled = |_| (408, "it stalled".to_owned());
    let mut reader = BufReader::new(stream).take(LONGEST_HEAD);
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head).map_err(stalled)? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    if request.parse(&head).map_err(|error| (400, format!("it is not HTTP: {error}")))?.is_partial()
    {
        return Err((431, "its head is too long, or cut short".into()));
    }
    reader.set_limit(body_length(&request).map_err(|(status, reason)| (status, reason.into()))?);
    let mut body = Vec::new();
    reader.read_to_end(&mut body).map_err(stalled)?;
    serde_json::from_slice(&body).map_err(|error| (400, format!("its body is no problem: {error}")))
}

/// Checks a request's headers, and returns the length of its body. A web page cannot hide its
/// `Origin` on a POST. It cannot choose the `Host` either, which reveals a foreign name that
/// resolves to loopback.
fn body_length(request: &httparse::Request) -> Result<u64, (u16, &'static str)> {
    // A header that stands twice is joined, as HTTP says, and so passes no check.
    let header = |name: &str| {
        let named = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
        let values =
            named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase());
        values.reduce(|all, value| format!("{all}, {value}"))
    };
    let host = header("host").unwrap_or_default();
    let has_port = |(_, port): &(&str, &str)| port.parse::<u16>().is_ok();
    let host = host.rsplit_once(':').filter(has_port).map_or(host.as_str(), |(name, _)| name);
    let is_extension = |origin: String| {
        EXTENSIONS.iter().any(|it| origin.starts_with(it)) && !origin.contains(',')
    };
    let media_type = header("content-type").unwrap_or_default();
    if request.method != Some("POST") {
        return Err((405, "it is not a POST"));
    } else if !["localhost", "127.0.0.1", "[::1]"].contains(&host) {
        return Err((403, "its Host is not local"));
    } else if !header("origin").is_none_or(is_extension) {
        return Err((403, "it comes from a web page"));
    } else if media_type.split(';').next().map(str::trim) != Some("application/json") {
        return Err((415, "it is not application/json"));
    }
    match header("content-length").and_then(|length| length.parse().ok()) {
        Some(length @ ..=LONGEST_BODY) => Ok(length),
        Some(_) => Err((413, "it has over 32 MiB")),
        None => Err((411, "it has no Content-Length")),
    }
}
