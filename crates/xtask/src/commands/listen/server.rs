//! Takes JSON from programs on this machine, and from no web page.

use super::shown;
use anyhow::{Result, bail};
use judge::terminal::warn;
use serde::de::DeserializeOwned;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

const LONGEST_HEAD: usize = 64 << 10;
const LONGEST_BODY: usize = 32 << 20;
/// The extension itself gives up after half a second.
const PATIENCE: Duration = Duration::from_secs(2);

/// An HTTP status, and why.
struct Refusal(&'static str, String);

fn refuse<T>(status: &'static str, reason: impl ToString) -> Result<T, Refusal> {
    Err(Refusal(status, reason.to_string()))
}

/// Listens on the first of `ports` that is free. Returns it, and the bodies as they come.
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

fn serve<T: DeserializeOwned>(stream: TcpStream, sender: &Sender<T>) -> io::Result<()> {
    let mut request = Request { stream, deadline: Instant::now() + PATIENCE, bytes: Vec::new() };
    let (status, text) = match request.json() {
        Ok(body) => {
            let _ = sender.send(body);
            ("200 OK", String::new())
        }
        Err(Refusal(status, reason)) => {
            warn(format!("refused a request: {}", shown(&reason)));
            (status, shown(&reason) + "\n")
        }
    };
    let headers =
        format!("Content-Type: text/plain\r\nContent-Length: {}\r\nConnection: close", text.len());
    request.stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{text}").as_bytes())?;
    request.stream.shutdown(Shutdown::Write)?;
    // Closing on unread bytes would reset the connection, and could lose the reply.
    while request.read_more().is_ok() {
        request.bytes.clear();
    }
    Ok(())
}

struct Request {
    stream: TcpStream,
    deadline: Instant,
    bytes: Vec<u8>,
}

impl Request {
    fn json<T: DeserializeOwned>(&mut self) -> Result<T, Refusal> {
        let body = loop {
            self.read_more()?;
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut head = httparse::Request::new(&mut headers);
            match head.parse(&self.bytes) {
                Ok(httparse::Status::Complete(start)) => {
                    let body = start..start + body_length(&head)?;
                    if header(&head, "expect").is_some() {
                        let _ = self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
                    }
                    break body;
                }
                Ok(_) if self.bytes.len() < LONGEST_HEAD => {}
                Ok(_) => {
                    return refuse("431 Request Header Fields Too Large", "its head is too long");
                }
                Err(error) => return refuse("400 Bad Request", format!("it is not HTTP: {error}")),
            }
        };
        while self.bytes.len() < body.end {
            self.read_more()?;
        }
        serde_json::from_slice(&self.bytes[body])
            .or_else(|error| refuse("400 Bad Request", format!("its body is no problem: {error}")))
    }

    fn read_more(&mut self) -> Result<(), Refusal> {
        let mut buffer = [0; 1 << 16];
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        match self
            .stream
            .set_read_timeout(Some(time_left))
            .and_then(|()| self.stream.read(&mut buffer))
        {
            Ok(0) => refuse("400 Bad Request", "it ends too early"),
            Ok(len) => {
                self.bytes.extend_from_slice(&buffer[..len]);
                Ok(())
            }
            Err(_) => refuse("408 Request Timeout", "it stalled"),
        }
    }
}

/// A header that stands twice is joined, as HTTP says, and so passes no check below.
fn header(head: &httparse::Request, name: &str) -> Option<String> {
    let named = head.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
    let values = named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase());
    values.reduce(|all, value| format!("{all}, {value}"))
}

/// The length of the body, if the request is one to take. A page cannot hide its `Origin`
/// on a POST, nor choose the `Host`, which gives away a name that was bound to loopback.
fn body_length(head: &httparse::Request) -> Result<usize, Refusal> {
    let host = header(head, "host").unwrap_or_default();
    let has_port = |(_, port): &(&str, &str)| port.parse::<u16>().is_ok();
    let host = host.rsplit_once(':').filter(has_port).map_or(host.as_str(), |(name, _)| name);
    let is_extension = |origin: &String| {
        let schemes = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
        schemes.iter().any(|scheme| origin.starts_with(scheme)) && !origin.contains(',')
    };
    let media_type = header(head, "content-type").unwrap_or_default();
    if head.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is not a POST");
    } else if !["localhost", "127.0.0.1", "[::1]"].contains(&host) {
        return refuse("403 Forbidden", "its Host is not local");
    } else if header(head, "origin").is_some_and(|origin| !is_extension(&origin)) {
        return refuse("403 Forbidden", "it comes from a web page");
    } else if media_type.split(';').next().map(str::trim) != Some("application/json") {
        return refuse("415 Unsupported Media Type", "it is not application/json");
    }
    match header(head, "content-length").and_then(|length| length.parse::<u128>().ok()) {
        Some(length) if length <= LONGEST_BODY as u128 => Ok(length as usize),
        Some(_) => refuse("413 Content Too Large", "it has over 32 MiB"),
        None => refuse("411 Length Required", "it has no Content-Length"),
    }
}
