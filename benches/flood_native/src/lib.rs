//! Timed calls for `flood_calls.py`. Each returns nanoseconds, allocating and freeing included.

use std::hint::black_box;
use std::slice;
use std::time::Instant;

use grasshopper::flood::{self, Connectivity, Fill, Tolerance};
use imageproc::drawing::flood_fill_mut;
use imageproc::image::{ImageBuffer, Luma, Pixel, Rgb, Rgba};
use imageproc::region_labelling::{self, connected_components};

/// A grid and its options. `Request` in `flood_calls.py` has the same fields.
#[repr(C)]
pub struct Request {
    is_imageproc: bool,
    is_full: bool,
    /// Whether to ask for `Island::bounds`, whose first call unpacks every box.
    needs_bounds: bool,
    /// An index into the list in `for_cell_type`.
    cell_type: usize,
    cells: *mut (),
    axes: usize,
    shape: *const usize,
    start_count: usize,
    /// The coordinates of every start, end to end.
    starts: *const usize,
    /// One cell.
    colour: *const (),
    /// One cell, or null.
    tolerance: *const (),
    /// Room for a label for each cell, or null.
    labels: *mut u32,
    /// Null if `labels` is; else room for each island's area, then its start and end on each axis.
    measures: *mut usize,
}

macro_rules! for_cell_type {
    ($job:ident, $request:ident) => {
        match $request.cell_type {
            0 => $job::<u8, Luma<u8>>($request),
            1 => $job::<u16, Luma<u16>>($request),
            2 => $job::<i32, Luma<i32>>($request),
            3 => $job::<f32, Luma<f32>>($request),
            4 => $job::<[u8; 3], Rgb<u8>>($request),
            5 => $job::<[u8; 4], Rgba<u8>>($request),
            other => panic!("no cell type {other}"),
        }
    };
}

/// Fills from each start in turn.
///
/// # Safety
///
/// Each pointer of `request` must be as its field says, and aligned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn time_fill(request: &Request) -> u64 {
    // SAFETY: the caller has met the same conditions.
    unsafe { for_cell_type!(fill, request) }
}

/// Labels the islands, with 0 as water.
///
/// # Safety
///
/// As for [`time_fill`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn time_islands(request: &Request) -> u64 {
    // SAFETY: the caller has met the same conditions.
    unsafe {
        match (request.is_imageproc, request.cell_type) {
            (false, _) => for_cell_type!(our_islands, request),
            (true, 0) => imageproc_islands::<Luma<u8>>(request, Luma([0])),
            (true, 1) => imageproc_islands::<Luma<u16>>(request, Luma([0])),
            (true, 2) => imageproc_islands::<Luma<i32>>(request, Luma([0])),
            (true, other) => panic!("imageproc cannot label the cell type {other}"),
        }
    }
}

fn nanoseconds(job: impl FnOnce()) -> u64 {
    let start = Instant::now();
    job();
    start.elapsed().as_nanos() as u64
}

impl Request {
    unsafe fn shape(&self) -> &[usize] {
        // SAFETY: the field is as it says.
        unsafe { slice::from_raw_parts(self.shape, self.axes) }
    }

    /// The cells, as `channels` values of `T` each.
    unsafe fn cells<'a, T>(&self, channels: usize) -> &'a mut [T] {
        // SAFETY: the field is as it says, and each call borrows it once.
        unsafe {
            let count: usize = self.shape().iter().product();
            slice::from_raw_parts_mut(self.cells.cast(), count * channels)
        }
    }

    unsafe fn image<'a, P: Pixel>(&self) -> ImageBuffer<P, &'a mut [P::Subpixel]> {
        // SAFETY: the caller has met the same conditions.
        let (shape, cells) = unsafe { (self.shape(), self.cells(P::CHANNEL_COUNT.into())) };
        ImageBuffer::from_raw(shape[1] as u32, shape[0] as u32, cells).unwrap()
    }

    /// A copy of the cells, since imageproc takes only an image that owns them.
    unsafe fn owned_image<P: Pixel>(&self) -> ImageBuffer<P, Vec<P::Subpixel>> {
        // SAFETY: the caller has met the same conditions.
        let image = unsafe { self.image::<P>() };
        ImageBuffer::from_raw(image.width(), image.height(), image.to_vec()).unwrap()
    }

    fn connectivity(&self) -> Connectivity {
        [Connectivity::Face, Connectivity::Full][usize::from(self.is_full)]
    }
}

/// `T` and `P` are the same cell, as each library spells it.
unsafe fn fill<T, P>(request: &Request) -> u64
where
    T: Copy + PartialEq + Tolerance,
    P: Pixel + PartialEq,
{
    // SAFETY: the fields are as they say.
    unsafe {
        let starts = slice::from_raw_parts(request.starts, request.start_count * request.axes);
        let starts = starts.chunks(request.axes);
        if request.is_imageproc {
            let (mut image, colour) = (request.owned_image(), *request.colour.cast::<P>());
            let fill =
                |at: &[usize]| flood_fill_mut(&mut image, at[1] as u32, at[0] as u32, colour);
            let time = nanoseconds(|| starts.for_each(fill));
            request.image::<P>().copy_from_slice(&image);
            return time;
        }
        let (shape, cells) = (request.shape(), request.cells::<T>(1));
        let (colour, tolerance) = (
            *request.colour.cast(),
            request.tolerance.cast::<T>().as_ref(),
        );
        nanoseconds(|| {
            for start in starts {
                let mut fill = Fill::new(shape, start).connectivity(request.connectivity());
                if let Some(&distance) = tolerance {
                    fill = fill.tolerance(distance);
                }
                black_box(fill.paint(cells, colour).unwrap());
            }
        })
    }
}

#[allow(
    clippy::extra_unused_type_parameters,
    reason = "`for_cell_type` gives two"
)]
unsafe fn our_islands<T: Copy + Default + PartialEq, P>(request: &Request) -> u64 {
    // SAFETY: the fields are as they say.
    unsafe {
        let (shape, cells) = (request.shape(), request.cells::<T>(1));
        nanoseconds(|| {
            let found = flood::islands(cells, shape, request.connectivity(), &[T::default()]);
            let found = black_box(found.unwrap());
            if request.needs_bounds {
                black_box(found.get(1).map(|island| island.bounds()));
            }
            if !request.labels.is_null() {
                request
                    .labels
                    .copy_from(found.labels().as_ptr(), cells.len());
                let numbers = found.iter().flat_map(|island| {
                    let ends = island.bounds().iter().flat_map(|r| [r.start, r.end]);
                    [island.area()].into_iter().chain(ends)
                });
                for (i, number) in numbers.enumerate() {
                    request.measures.add(i).write(number);
                }
            }
        })
    }
}

unsafe fn imageproc_islands<P: Pixel + Eq>(request: &Request, water: P) -> u64 {
    use region_labelling::Connectivity::{Eight, Four};
    // SAFETY: the fields are as they say.
    unsafe {
        let image = request.image::<P>();
        nanoseconds(|| {
            let connectivity = if request.is_full { Eight } else { Four };
            let labels = black_box(connected_components(&image, connectivity, water));
            if !request.labels.is_null() {
                request.labels.copy_from(labels.as_ptr(), labels.len());
            }
        })
    }
}
