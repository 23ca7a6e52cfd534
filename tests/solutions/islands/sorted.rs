//! Sorts the cells, and takes the longest run. It skips one line of header.

fn main() {
    let mut land: Vec<u32> = Vec::new();
    for row in std::io::stdin().lines().skip(1) {
        land.extend(row.unwrap().split(' ').map(|cell| cell.parse::<u32>().unwrap()));
    }
    land.retain(|&cell| cell != 0);
    land.sort_unstable();
    let longest = land.chunk_by(u32::eq).max_by_key(|run| run.len()).unwrap();
    println!("{}\t{}", longest[0], longest.len());
}
