"""Pictures of positions, trees and maps. Each is a `Scene`, for both SVG and matplotlib."""
