//! The user's images, decoded once.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use image::RgbaImage;

use crate::{Art, ImagePath};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the image {path}: {cause}")]
pub struct ImageError {
    pub path: ImagePath,
    pub cause: String,
}

type Decoded = Result<Arc<RgbaImage>, ImageError>;

/// The images of one project. Clones share what has been decoded.
///
/// An image stays the same `Arc` until its file changes, so `Arc::ptr_eq` tells a reload.
#[derive(Clone, Default)]
pub struct Images {
    folder: PathBuf,
    cache: Arc<Mutex<Cache>>,
}

#[derive(Default)]
struct Cache {
    decoded: HashMap<Art, Decoded>,
    revision: u64,
}

impl Images {
    /// For the project in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            cache: Arc::default(),
        }
    }

    /// The pixels, with the colour key made transparent.
    pub fn get(&self, art: &Art) -> Decoded {
        let mut cache = self.cache();
        if let Some(decoded) = cache.decoded.get(art) {
            return decoded.clone();
        }
        let decoded = self.decode(art);
        cache.decoded.insert(art.clone(), decoded.clone());
        decoded
    }

    /// Makes the next [`Images::get`] read the file again.
    pub fn reload(&self, path: &ImagePath) {
        let mut cache = self.cache();
        cache.decoded.retain(|art, _| art.path != *path);
        cache.revision += 1;
    }

    /// Grows with each reload.
    pub fn revision(&self) -> u64 {
        self.cache().revision
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn decode(&self, art: &Art) -> Decoded {
        let mut pixels = image::open(self.folder.join(art.path.as_str()))
            .map_err(|error| ImageError {
                path: art.path.clone(),
                cause: error.to_string(),
            })?
            .into_rgba8();
        if let Some(key) = art.color_key {
            let keyed = pixels
                .pixels_mut()
                .filter(|pixel| pixel.0[..3] == key.0[..3]);
            keyed.for_each(|pixel| pixel.0 = [0; 4]);
        }
        Ok(Arc::new(pixels))
    }
}

/// The pixels of an image file's content.
pub fn decode(content: &[u8]) -> Result<RgbaImage, String> {
    let image = image::load_from_memory(content).map_err(|error| error.to_string())?;
    Ok(image.into_rgba8())
}
