"""Weka's trees and file formats for Python."""
