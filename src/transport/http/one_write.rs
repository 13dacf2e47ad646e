//! Sends a request's head and its body in one write. ureq writes them apart, which wakes the server
//! twice for each turn.

use ureq::Error;
use ureq::unversioned::transport::{Buffers, ConnectionDetails, Connector, NextTimeout, Transport};

/// Wraps each connection in a [`Held`].
#[derive(Debug)]
pub struct OneWrite;

/// A connection that holds its output back until a response is awaited.
#[derive(Debug)]
pub struct Held<T> {
    inner: T,
    output: Vec<u8>,
    /// The time that is allowed for sending the output, if there is any.
    timeout: Option<NextTimeout>,
}

impl<T: Transport> Connector<T> for OneWrite {
    type Out = Held<T>;

    fn connect(&self, _: &ConnectionDetails, inner: Option<T>) -> Result<Option<Held<T>>, Error> {
        Ok(inner.map(|inner| Held { inner, output: Vec::new(), timeout: None }))
    }
}

impl<T: Transport> Transport for Held<T> {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.inner.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        self.output.extend(&self.inner.buffers().output()[..amount]);
        self.timeout = Some(timeout);
        Ok(())
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        if let Some(timeout) = self.timeout.take() {
            let output = std::mem::take(&mut self.output);
            for chunk in output.chunks(self.inner.buffers().output().len()) {
                self.inner.buffers().output()[..chunk.len()].copy_from_slice(chunk);
                self.inner.transmit_output(chunk.len(), timeout)?;
            }
        }
        self.inner.await_input(timeout)
    }

    fn is_open(&mut self) -> bool {
        self.inner.is_open()
    }

    fn is_tls(&self) -> bool {
        self.inner.is_tls()
    }
}
