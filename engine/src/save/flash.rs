use alloc::{vec, vec::Vec};
use core::fmt;

use embassy_futures::block_on;
use embedded_storage::nor_flash::{ErrorType, NorFlash};
use embedded_storage_async::nor_flash as asynchronous;
use sequential_storage::{
    Error,
    cache::{Cache, Uncached},
    map::{MapConfig, MapConfigError, MapStorage},
};

use super::{SAVE_LIMIT, SaveStore};

/// The whole save is one item, so that a power cut cannot mix old values with new ones.
const KEY: u8 = 0;
/// Holds the key and the largest save, in whole words of any flash.
const BUFFER: usize = (SAVE_LIMIT + 1).next_multiple_of(32);

/// A save in NOR flash, spread over all of its pages to level the wear.
pub struct FlashStore<F: NorFlash>(
    MapStorage<u8, Blocking<F>, Cache<Uncached, Uncached, Uncached, u8>>,
);

impl<F: NorFlash> FlashStore<F> {
    /// Takes all of `flash`, which must have two pages or more. Foreign data in it is erased.
    pub fn new(flash: F) -> Result<Self, MapConfigError> {
        let config = MapConfig::try_new(0..flash.capacity() as u32)?;
        let map = MapStorage::new(Blocking(flash), config, Cache::new_uncached());
        Ok(Self(map))
    }

    fn store(&mut self, bytes: &[u8]) -> Result<(), Error<F::Error>> {
        block_on(self.0.store_item(&mut vec![0; BUFFER], &KEY, &bytes))
    }
}

impl<F: NorFlash> SaveStore for FlashStore<F> {
    type Error = Error<F::Error>;

    fn read(&mut self) -> Result<Vec<u8>, Self::Error> {
        match block_on(self.0.fetch_item::<&[u8]>(&mut vec![0; BUFFER], &KEY)) {
            Ok(bytes) => Ok(bytes.unwrap_or_default().to_vec()),
            Err(error @ Error::Storage { .. }) => Err(error),
            // What an earlier firmware left there.
            Err(_) => block_on(self.0.erase_all()).map(|()| Vec::new()),
        }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Self::Error> {
        match self.store(bytes) {
            // One item never fills or corrupts the flash, so this is foreign data that read as empty.
            Err(Error::Corrupted { .. } | Error::FullStorage) => {
                block_on(self.0.erase_all())?;
                self.store(bytes)
            }
            result => result,
        }
    }
}

impl<F: NorFlash> fmt::Debug for FlashStore<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlashStore").finish_non_exhaustive()
    }
}

/// A blocking flash behind the asynchronous traits that `sequential-storage` asks for.
struct Blocking<F>(F);

impl<F: NorFlash> ErrorType for Blocking<F> {
    type Error = F::Error;
}

impl<F: NorFlash> asynchronous::ReadNorFlash for Blocking<F> {
    const READ_SIZE: usize = F::READ_SIZE;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), F::Error> {
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

impl<F: NorFlash> asynchronous::NorFlash for Blocking<F> {
    const WRITE_SIZE: usize = F::WRITE_SIZE;
    const ERASE_SIZE: usize = F::ERASE_SIZE;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), F::Error> {
        self.0.erase(from, to)
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), F::Error> {
        self.0.write(offset, bytes)
    }
}
